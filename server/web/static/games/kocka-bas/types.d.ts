// Kocka-Bas in the API. Only the type checker reads this file.

interface BasPlayer extends Player {
  lives: number;
  faults: number;
}

type BasClaim = { seat: number; value: number };

interface BasReveal {
  round: number;
  faces: number[];
  value: number;
  claim: number;
  claimant: number;
  truthful: boolean;
  loser: number;
  points: number;
  reversed: boolean;
  opener: number | null;
  thrown_again: boolean;
}

interface KockaBas extends Game {
  players: BasPlayer[];
  rules: {
    scoring: string;
    lives: number;
    rounds: number | null;
    truth: string;
    loss_on_21: number;
    concede_21: boolean;
    recap: boolean;
  };
  /** `lifting` is the page's own: the beat before a reveal. */
  phase: "open" | "answer" | "raise" | "faces" | "over" | "lifting";
  direction: number;
  claims_to: number;
  claim: BasClaim | null;
  claims: BasClaim[];
  claim_throws: number;
  claim_shown: boolean;
  claim_lost: boolean;
  throws: number;
  read: boolean;
  ladder: number[];
  legal_claims: number[];
  chance: number;
  reveal: BasReveal | null;
  reveal_stands: boolean;
}

type BasOption = { move: { type: string; value?: number }; share: number };
type BasHint = { answers: BasOption[]; throws: { value: number; options: BasOption[] }[] };

interface ToldClaim extends BasClaim {
  round: number;
  answer: "believed" | "doubted" | "conceded" | null;
  answered_by: number | null;
  loser: number | null;
  faces: number[] | null;
  truthful: boolean | null;
  earlier: number[][];
}

type StoryEntry =
  | (ToldClaim & { type: "claim" })
  | { type: "void" | "lose" | "restart" | "join" | "leave" | "return"; round: number; seat: number };

type BasTally = { claims: number; bluffs: number; got_away: number; doubts: number; right_doubts: number };

interface BasRecap {
  claims: ToldClaim[];
  players: BasTally[];
  boldest_bluff: { claim: number } | null;
  best_doubters: number[];
  costliest?: ({ claim: number; cost: number } | null)[];
}

interface StoredKockaBas extends StoredGame {
  rules: KockaBas["rules"];
  recap: BasRecap | null;
  story: StoryEntry[];
}
