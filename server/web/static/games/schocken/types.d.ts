// Schocken in the API. Only the type checker reads this file.

interface SchockenPlayer extends Player {
  chips: number;
  halves: number;
}

type SchockenValue = { kind: string; number: number; chips: number };

interface SchockenHand {
  seat: number;
  throws: number;
  faces: number[] | null;
  out: number[];
  value: SchockenValue | null;
  dark: boolean;
  read: boolean;
  unsure: boolean;
  on_screen: boolean;
}

interface SchockenResult {
  round: number;
  half: number;
  hands: SchockenHand[];
  best: number | null;
  worst: number;
  chips: number;
  from_stock: boolean;
  schock_out: boolean;
  lost_half: boolean;
}

interface Schocken extends Game {
  players: SchockenPlayer[];
  rules: { halves: number; chips: number; put_out: string; dark: string; jule: boolean };
  phase: "throw" | "lift" | "ask" | "over";
  half: number;
  final: boolean;
  stock: number;
  limit: number;
  throws: number;
  hand: SchockenHand | null;
  dice: number[];
  held: number[];
  held_positions: number[];
  keeps: number[][];
  turning: number[] | null;
  hands: SchockenHand[];
  worst: number | null;
  result: SchockenResult | null;
  result_stands: boolean;
  losers: number[];
  question: { thrown: number[]; count: number; missing: boolean } | null;
  lying: number[] | null;
}

type SchockenTally = { lost_game: number; rounds_lost: number; chips_taken: number; schock_outs: number };

interface StoredSchocken extends StoredGame {
  players: (StoredGame["players"][number] & SchockenTally)[];
  rules: Schocken["rules"];
  rounds: SchockenResult[];
}
