"""SRT, WebVTT, ASS and TTML. Each is patched in place, and can be written as the others."""
