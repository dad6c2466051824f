"""From a microphone or a file to what Whisper heard."""
