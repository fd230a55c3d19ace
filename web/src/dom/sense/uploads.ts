// Files that a person chooses or drops. Their content is only ever read for a digest.

import type { Described } from '../read/describe.js';
import { describeFiles, digestFiles, handed } from '../read/entered.js';
import { turnOf } from '../read/turn.js';
import type { Sender } from './sender.js';

export class Uploads {
  /** The latest click of a person's, and the control whose click last opened a chooser. */
  #click: { turn: number; target: Element } | undefined;
  #opener: { input: Element; described: Described } | undefined;

  constructor(readonly sender: Sender) {}

  follow(event: Event, target: Element): void {
    if (!this.sender.wants('upload') && !this.sender.wants('digests')) return;
    const isInput = target.matches('input[type=file]');
    if (event.type === 'click' && isInput) {
      const opener = this.#click?.turn === turnOf(event) ? this.#click.target : undefined;
      this.#opener = opener && { input: target, described: this.sender.describe(opener) };
    } else if (event.type === 'click' || event.type === 'keydown') this.#click = { turn: turnOf(event), target };
    else if (event.type === 'change' && isInput) this.#send(event, target, (target as HTMLInputElement).files);
    else if (event.type === 'drop') this.#send(event, target, (event as DragEvent).dataTransfer?.files);
  }

  #send(event: Event, target: Element, list: FileList | null | undefined): void {
    const files = [...(list ?? [])];
    // A file that is dropped on its input makes a `change` too.
    if (files.length === 0 || (event.type === 'drop' && target.matches('input[type=file]'))) return;
    const isTheirs = this.sender.isByPerson(event, target);
    handed.files = files;
    try {
      this.sender.send(event, target, { type: 'upload' });
      if (this.#opener?.input === target) this.sender.send(event, target, { type: 'upload' }, this.#opener.described);
    } finally {
      handed.files = undefined;
    }
    if (!isTheirs || !this.sender.wants('digests')) return;
    digestFiles(files).then(() =>
      this.sender.send(event, target, { type: 'digests', files: describeFiles(files) }, { path: [], control: undefined }),
    );
  }
}
