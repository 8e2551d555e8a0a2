"""Phones as private seats, and a big screen. All but `Phones` runs in the server's own thread."""
