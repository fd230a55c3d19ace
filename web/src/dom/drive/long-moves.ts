import { driver } from '../read/authorship.js';
import type { LongMove, Touch } from '../read/protocol.js';
import { elementOf, refOf } from '../read/refs.js';
import { nextTask } from '../read/task.js';
import { isInside } from '../read/tree.js';
import { Drag } from './drag.js';
import { looksPlaced } from './slot.js';
import { Upload } from './upload.js';

const MISSING = { missing: true };

/** The moves of a drag or an upload, which hold something from one to the next. */
export class LongMoves {
  #drag: Drag | undefined;
  #upload: Upload | undefined;

  readonly #moves: Record<LongMove, (touch: Touch, element: Element | undefined, to: Element | undefined) => object> = {
    compare({ at }, handle, target) {
      if (!at || !handle?.isConnected || !target?.isConnected) return {};
      if (isInside(handle, target)) return { within: true, declined: true };
      const looksRight = looksPlaced(handle, target, at);
      return { done: looksRight, declined: !looksRight };
    },
    grip: ({ at }, handle, target) => {
      if (!handle?.isConnected || !target?.isConnected) return MISSING;
      this.#drag = new Drag(handle, target, at);
      return {};
    },
    carry: () => this.#drag?.carry() ?? MISSING,
    drop: () => {
      const drag = this.#drag;
      this.#drag = undefined;
      return { declined: !drag?.drop() };
    },
    findChooser: (_, control) => {
      if (control) this.#upload ??= new Upload(control);
      const input = this.#upload?.input;
      return { chooser: input && refOf(input) };
    },
    attach: ({ files = [] }) => this.#lastOfUpload((upload) => (upload.input ? upload.attach(upload.input, files) : MISSING)),
    bringFiles: ({ files = [] }, zone) => {
      if (!zone?.isConnected) return MISSING;
      this.#upload?.bring(zone, files);
      return {};
    },
    dropFiles: (_, zone) => this.#lastOfUpload((upload) => (zone ? { declined: !upload.drop(zone) } : MISSING)),
  };

  #lastOfUpload(move: (upload: Upload) => object): object {
    const touched = this.#upload ? move(this.#upload) : MISSING;
    this.release();
    return touched;
  }

  makes({ move }: Touch): boolean {
    return Object.hasOwn(this.#moves, move);
  }

  touch(touch: Touch, answer: (touched: object) => void): void {
    const touched = asDriver(() => this.#moves[touch.move as LongMove](touch, elementOf(touch.ref), elementOf(touch.to ?? 0)));
    nextTask(() => answer(touched));
  }

  /** Calls off whatever is under way. */
  release(): void {
    const [drag, upload] = [this.#drag, this.#upload];
    this.#drag = this.#upload = undefined;
    if (!drag && !upload) return;
    asDriver(() => {
      drag?.callOff();
      upload?.stop();
    });
  }
}

function asDriver<Result>(run: () => Result): Result {
  const before = driver.touching;
  driver.touching = true;
  try {
    return run();
  } finally {
    driver.touching = before;
  }
}
