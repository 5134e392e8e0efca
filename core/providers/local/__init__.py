"""The models that run in this process: the offline translator, the embeddings and Whisper."""
