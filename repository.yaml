name: voice-game
