import { PANEL_AWAITS_PAGE_MS } from '../../src/generated/rules.js';
import { readPairing } from '../../src/transport/relay/client.js';
import { EXPLORE_LEVELS, type Place, type Requests, siteOf } from '../requests.js';
import type { Extension } from './extension.js';
import type { Tab } from './tab.js';

function checked(origin: string): string {
  if (siteOf(origin) !== origin) throw new Error(`"${origin}" is not a site. Give one like https://app.example.com.`);
  return origin;
}

/** Answers the panel's requests. */
export function requestsTo(extension: Extension): Requests {
  const { sites } = extension;
  function tabAt(place: Place): Tab {
    const tab = extension.tab(place);
    if (!tab) throw new Error(`${place.origin} is switched off.`);
    return tab;
  }

  return {
    async view({ tab: id }) {
      const origin = await extension.originOf(id);
      const tab = origin === undefined ? undefined : extension.tab({ tab: id, origin });
      const state = tab?.state ?? 'away';
      return {
        site: origin === undefined ? undefined : sites.view(origin),
        sites: sites.origins.map((site) => sites.view(site)),
        state,
        problem: tab?.problem,
        graph: state === 'native' || state === 'faulty' ? undefined : tab?.map?.graph.id,
        relay: extension.pairing && { url: extension.pairing.url, status: tab?.relay.status },
      };
    },
    switchSite: ({ origin, on }) => (on ? extension.switchOn(checked(origin)) : extension.switchOff(checked(origin))),
    async setExplore({ origin, explore }) {
      if (!EXPLORE_LEVELS.includes(explore)) throw new Error(`"${explore}" is not one of ${EXPLORE_LEVELS.join(', ')}.`);
      if (!sites.isOn(origin)) throw new Error(`${origin} is switched off.`);
      const stored = sites.setExplore(origin, explore);
      extension.update();
      await stored;
    },
    forgetSite: ({ origin }) => extension.forget(checked(origin)),
    async importMap({ origin, text, name }) {
      await sites.setMap(checked(origin), { content: text, name });
      extension.update();
    },
    async exportMap({ origin }) {
      const text = sites.text(origin);
      if (text === undefined) throw new Error(`${origin} has no map.`);
      return `${JSON.stringify(JSON.parse(text), null, 2)}\n`;
    },
    teachUnmapped: async (place) => tabAt(place).teachUnmapped(),
    pair: async (pairing) => extension.pair(readPairing(pairing)),
    unpair: () => extension.pair(undefined),
    async ask({ graph, question, ...place }) {
      const tab = tabAt(place);
      const put = (asked: typeof question) =>
        tab.during(PANEL_AWAITS_PAGE_MS, (visit) => {
          if (visit.session.graphId !== graph) throw new Error("This site's map has been replaced.");
          return visit.ask(asked);
        });
      let answer = await put(question);
      // A routine that is being tried goes on in each page that it brings.
      while (question.ask === 'try' && Object(answer).unfinished) {
        const { unfinished, ...soFar } = Object(answer);
        answer = await put({ ...question, unfinished }).catch(() => soFar);
      }
      if (['decide', 'withdraw', 'try', 'teach', 'edit'].includes(question.ask)) await tab.store.flush();
      return answer;
    },
    outline: async ({ action, ...place }) => extension.tab(place)?.visit?.outline(action),
  };
}
