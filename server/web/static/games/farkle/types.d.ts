// Farkle in the API. Only the type checker reads this file.

interface FarklePlayer extends Player {
  turns: number[];
  total: number;
  counted: number;
}

type FarkleRules = { scoring: string; target: number; entry: number; minimum: number };
type Way = { faces: number[]; points: number; left: number; farkle_chance: number };

/** What the scoreboard needs, of the game on the table or of a stored one. */
interface FarkleScores {
  players: FarklePlayer[];
  rules: FarkleRules;
  winners: number[];
  whole_rounds: number | null;
  turn?: number | null;
}

interface Farkle extends Game {
  players: FarklePlayer[];
  rules: FarkleRules;
  whole_rounds: number | null;
  throws: number;
  dice: number[];
  held: number[];
  aside: number[];
  aside_points: number;
  ways: Way[];
  turn_points: number;
  least: number;
  closer: number | null;
  to_pass: number | null;
  last_turn: { seat: number; points: number; dice: number[]; lost: number } | null;
  question: { thrown: number[]; count: number | null; missing: boolean; choices: number[][] } | null;
  lying: number[] | null;
}

type FarkleMove = { type: "bank" } | { type: "hold"; faces: number[] };

interface StoredFarkle extends StoredGame {
  rules: FarkleRules;
  columns: FarklePlayer[];
  whole_rounds: number | null;
  turns: OpenTurn[];
  review: Review | null;
}

type FarkleStanding = { turns: number; farkles: number; banked: number; best_turn: number };
