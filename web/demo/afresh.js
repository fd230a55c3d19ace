// Once the back office has emptied the server, footfall forgets too. A real site does this when the person signs out.
import { byId } from './dom.js';

addEventListener('message', async ({ source }) => {
  if (source !== /** @type {HTMLIFrameElement} */ (byId('back-office')).contentWindow) return;
  try {
    (await Footfall.ready)?.stop({ forget: true });
  } finally {
    location.replace('/');
  }
});
