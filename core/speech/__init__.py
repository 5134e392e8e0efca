"""From the sound of a recording or a video to a subtitle file beside it."""
