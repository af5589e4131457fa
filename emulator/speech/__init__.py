"""Text to speech with the system's voices, through pyttsx3 in a process of its own."""
