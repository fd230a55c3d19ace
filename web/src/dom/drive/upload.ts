import type { Stop } from '../events.js';
import { listen } from '../events.js';
import { CHOOSER } from '../observe/hook-events.js';
import type { FileData } from '../read/protocol.js';
import { viewOf } from '../read/tree.js';
import { announce } from './focus.js';
import { elementUnderMouse } from './pointer.js';
import { Transfer } from './transfer.js';

const FILE_INPUT = 'input[type=file i]';

function filesOf(given: FileData[], near: Element): File[] {
  const view = viewOf(near) ?? window;
  return given.map(({ name, type, base64 }) => {
    const binary = atob(base64);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return new view.File([bytes], name, { type });
  });
}

/** The file input that a control is, labels or holds. */
function inputOf(control: Element): HTMLInputElement | undefined {
  const own = [control, control.closest('label')?.control].find((one) => one?.matches(FILE_INPUT));
  const inside = (control.shadowRoot ?? control).querySelectorAll(FILE_INPUT);
  return (own ?? (inside.length === 1 ? inside[0] : undefined)) as HTMLInputElement | undefined;
}

/** Says why a person's chooser would not let these files into an input. A file of no known type is left to the app. */
function whyUnfit(input: HTMLInputElement, files: FileData[]): string | undefined {
  if (input.matches(':disabled')) return 'The file input is disabled.';
  if (files.length > 1 && !input.multiple) return 'The field takes one file.';
  const kinds = input.accept.toLowerCase().match(/\.[^\s,]+|[\w*-]+\/[^\s,;]+/g) ?? [];
  const fits = ({ name, type }: FileData, kind: string) =>
    kind.startsWith('.') ? name.toLowerCase().endsWith(kind) : !type || type.toLowerCase().startsWith(kind.replace(/\*.*/, ''));
  const allFit = kinds.length === 0 || files.every((file) => kinds.some((kind) => fits(file, kind)));
  return allFit ? undefined : `The field takes only ${kinds.join(', ').slice(0, 200)}.`;
}

/** Gets files to one control. While it lasts, a chooser that the page opens is the driver's, and is not shown. */
export class Upload {
  readonly #stop: Stop;
  #input: HTMLInputElement | undefined;
  #transfer: Transfer | undefined;

  constructor(control: Element) {
    this.#input = inputOf(control);
    this.#stop = listen(viewOf(control) ?? window, [CHOOSER], (event) => {
      const input = ((event as MouseEvent).relatedTarget ?? event.composedPath()[0]) as HTMLInputElement;
      if (!input.matches?.(FILE_INPUT)) return;
      event.preventDefault();
      this.#input ??= input;
    });
  }

  get input(): HTMLInputElement | undefined {
    return this.#input;
  }

  attach(input: HTMLInputElement, files: FileData[]): { unfit?: string } {
    const unfit = whyUnfit(input, files);
    if (unfit) return { unfit };
    const chosen = new (viewOf(input) ?? window).DataTransfer();
    for (const file of filesOf(files, input)) chosen.items.add(file);
    input.files = chosen.files;
    announce(input, 'input');
    announce(input, 'change');
    return {};
  }

  bring(zone: Element, files: FileData[]): void {
    this.#transfer = new Transfer(zone, filesOf(files, zone));
    this.#transfer.moveOver(elementUnderMouse(zone.ownerDocument) ?? zone);
  }

  /** Returns whether the files were taken. A zone may have put up an overlay for them by now. */
  drop(zone: Element): boolean {
    const transfer = this.#transfer;
    this.#transfer = undefined;
    transfer?.moveOver(elementUnderMouse(zone.ownerDocument) ?? zone);
    return transfer?.drop() ?? false;
  }

  stop(): void {
    this.#stop();
    this.#transfer?.leave();
  }
}
