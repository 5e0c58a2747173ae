"""Views in, Discord components out."""
