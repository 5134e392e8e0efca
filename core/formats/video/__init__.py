"""Videos, whose subtitle tracks are the text. A video is only ever read."""
