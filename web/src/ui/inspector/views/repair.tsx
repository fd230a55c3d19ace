// The offer to point an action at the control that seems to have taken its own one's place.

import type { Repair } from '../../../api/types/index.js';
import { legible } from '../../approvals/card.js';
import { useLive } from '../live.js';
import { Words } from '../parts.js';
import { Press } from './edited.js';

export function RepairOffer({ repair }: { repair: Repair }) {
  const { edit } = useLive();
  return (
    <ul class="stack repairs">
      {repair.candidates.map(({ control }, choice) => (
        <li class="line">
          <span class="grow">
            {choice === 0 ? 'It is probably now ' : 'Or '}
            <b>
              <Words>{control}</Words>
            </b>
          </span>
          <Press
            primary={choice === 0}
            label={legible(`Repair ${repair.action}: use ${control}`)}
            press={() => edit({ edit: 'repair', repair, choice }, `${repair.action} now uses ${control}.`)}
          >
            Repair
          </Press>
        </li>
      ))}
    </ul>
  );
}
