"""Recurring Villain, reconstructed from a sheet by Whitson John Kirk III."""
