"""The sound device, or a file in its place. Time is a count of samples."""
