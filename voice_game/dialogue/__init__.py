"""The conversation. An utterance goes in; lines to say and what to listen for come out."""
