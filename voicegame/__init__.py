"""An offline, voice-driven party game host. The command line is its only public interface."""
