// The games with a score sheet in the API. Only the type checker reads this file.

interface Box {
  key: string;
  title: string;
  help: string;
  fixed: number | null;
  keys: string[];
  values: number[];
  five_alike: number[];
}

interface Sheet {
  boxes: Box[];
  upper: number;
  bonus: { needs: number; points: number } | null;
  extra: number;
  free_joker: boolean;
}

interface SheetColumn extends Player {
  boxes: Record<string, number | null>;
  entries: { box: string; dice: number[]; five_alike: boolean }[];
  jokers: Record<string, number[] | undefined>;
  upper: number;
  bonus: number | null;
  extra: number;
  total: number;
  counted: Record<"upper" | "bonus" | "extra" | "total", number>;
}

type SheetScore = { seat: number; box: string; points: number; dice: number[] };

/** What a sheet is drawn from. A stored game has no turn. */
interface Scores {
  sheet: Sheet;
  players: SheetColumn[];
  winners: number[];
  whole_rounds: number | null;
  turn?: number | null;
  options?: Record<string, number>;
  last_score?: SheetScore | null;
}

interface Yacht extends Game {
  sheet: Sheet;
  players: SheetColumn[];
  whole_rounds: number | null;
  throws: number;
  dice: number[];
  held: number[];
  held_positions: number[];
  kept: number[] | null;
  question: { thrown: number[]; count: number; missing: boolean } | null;
  lying: number[] | null;
  options: Record<string, number>;
  last_score: SheetScore | null;
}

type SheetMove = { type: "score"; box: string } | { type: "hold"; faces: number[] };

interface StoredYacht extends StoredGame {
  sheet: Sheet;
  columns: SheetColumn[];
  whole_rounds: number | null;
  turns: (OpenTurn & { box: string })[];
  review: Review | null;
}

type SheetStanding = { best: number | null; average: number | null };
