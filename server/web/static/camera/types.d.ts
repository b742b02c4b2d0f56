// The answers of the camera's routes, as docs/api.md describes them. Only the type checker reads this file.

type Hidden = "game" | "dice" | null;

interface CameraState {
  camera: string | null;
  choices: string[];
  mount: "above" | "below";
  asks_mount: boolean;
  calibrated: boolean;
  connected: boolean;
  problem: string;
  hidden: Hidden;
  refused: number;
  calibration: { running: boolean; asks: "dice" | "faces" | null; said: Message[] } | null;
  picture?: Still | null;
}

interface Still {
  size: [number, number];
  window: { left: number; top: number; width: number; height: number };
  dice: { corners: [number, number][]; face: number | null }[];
  faces: number[];
  refusal: Message | null;
  advice: Message[];
  jpeg?: string;
}
