"""One utterance in, one reply out, for every front end."""
