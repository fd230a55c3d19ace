import type { Command } from '../read/protocol.js';
import type { Territory } from '../read/territory.js';
import { OWN_UI } from '../read/tree.js';
import { setClaim } from './claims.js';
import { touchPage } from './hand.js';
import { whenPopupsRest } from './rest.js';

/** The way back to Go's driver, which may be a message away. */
export interface Commander {
  /** Reads the page, and answers. */
  read(command: Command): void;
  answer(id: number, answer: unknown): void;
  personIsBack(): void;
}

/** Returns the function that carries out the driver's commands in a territory. */
export function obeyIn(territory: Territory, commander: Commander): (command: Command) => void {
  let drove = false;
  let untouched = false;
  territory.listen(['pointerdown', 'keydown'], ({ isTrusted, target }) => {
    if (isTrusted && !(target as Element).hasAttribute?.(OWN_UI)) untouched = false;
    if (!drove || !isTrusted) return;
    drove = false;
    commander.personIsBack();
  });

  const document = (territory.root.ownerDocument ?? territory.root) as Document;
  const claim = ({ id, claim }: Command) => {
    setClaim(territory, claim || undefined);
    if (!claim) return commander.answer(id, untouched);
    whenPopupsRest(document, () => {
      const answer = untouched;
      untouched = true;
      commander.answer(id, answer);
    });
  };
  return (command) => {
    if (command.claim !== undefined) return claim(command);
    if (!command.touch) return commander.read(command);
    drove = true;
    touchPage(command.touch, document, (touched) => commander.answer(command.id, touched));
  };
}
