"""Every line that is shown for an event, and the briefs for a model."""
