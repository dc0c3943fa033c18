// The buttons that choose a piece, each with a diagram of its moves.

/** A diagram shows this many squares on each side of the piece. */
const DIAGRAM_REACH = 4;
const DIAGRAM_CELL_PX = 12;

/** @type {(columns: number, rows: number) => [number, number][]} Returns the multiples of a leap that fit in a diagram. */
const line = (columns, rows) => Array.from({ length: DIAGRAM_REACH }, (_, index) => [columns * (index + 1), rows * (index + 1)]);

/** @type {Record<string, [number, number][]>} The moves of each piece, as the shorter and then the longer distance. */
const PIECES = {
  knight: [[1, 2]],
  camel: [[1, 3]],
  zebra: [[2, 3]],
  giraffe: [[1, 4]],
  antelope: [[3, 4]],
  king: [[0, 1], [1, 1]],
  rook: line(0, 1),
  bishop: line(1, 1),
  queen: [...line(0, 1), ...line(1, 1)],
};

/**
 * Returns a small chessboard with the piece in the middle and the squares that it can move to lit.
 * @param {[number, number][]} moves
 * @returns {HTMLCanvasElement}
 */
function diagram(moves) {
  const side = (2 * DIAGRAM_REACH + 1) * DIAGRAM_CELL_PX;
  const canvas = make("canvas", { width: side, height: side });
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  for (let y = -DIAGRAM_REACH; y <= DIAGRAM_REACH; y++) {
    for (let x = -DIAGRAM_REACH; x <= DIAGRAM_REACH; x++) {
      const [shorter, longer] = [Math.abs(x), Math.abs(y)].sort();
      if (longer === 0) context.fillStyle = "#fff";
      else if (moves.some((move) => move[0] === shorter && move[1] === longer)) context.fillStyle = "#ffb020";
      else context.fillStyle = (x + y) % 2 ? "#15161a" : "#363944";
      context.fillRect((x + DIAGRAM_REACH) * DIAGRAM_CELL_PX, (y + DIAGRAM_REACH) * DIAGRAM_CELL_PX, DIAGRAM_CELL_PX, DIAGRAM_CELL_PX);
    }
  }
  return canvas;
}

class PieceButtons {
  /** @param {(piece: string) => void} picked */
  constructor(picked) {
    this.buttons = Object.entries(PIECES).map(([name, moves]) =>
      make("button", { type: "button", id: `piece-${name}`, value: name, onclick: () => picked(name) }, diagram(moves), name),
    );
    element("pieces", HTMLElement).prepend(...this.buttons);
  }

  /**
   * Presses the button of the current piece, or hides the buttons if the subject has no piece to choose.
   * @param {Settings} settings
   */
  show(settings) {
    const { pieceKey } = settings.subject;
    const piece = pieceKey && settings.complete()[pieceKey]?.trim().toLowerCase();
    element("pieces", HTMLElement).hidden = !pieceKey;
    for (const button of this.buttons) button.ariaPressed = String(button.value === piece);
  }
}
