// Hangman's view on the wire. Only the type checker loads this file.

export interface View {
  language: string;
  setter: number | null;
  pattern: string | null;
  letters: string;
  wrong_words: string[];
  last: { seat: number; guess: string } | null;
  attempts: number;
  misses: number;
  max_misses: number;
  word: string | null;
  seconds: number | null;
  points: number | null;
  spelling?: string;
  keys?: string[];
  clue?: string | null;
  written?: string | null;
  own_words?: boolean;
  ligatures?: boolean;
}
