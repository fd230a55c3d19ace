// Watches the ways in which a script sends a request. Each call goes on as the app made it.

import { OWN } from '../../bridge/own.js';
import type { Stop } from '../events.js';
import { stopAll } from '../events.js';
import { Bodies, errorsInText, LONGEST_ANSWER } from './bodies.js';
import { isWeb, nextId, parseAddress, placeOf, type Tell, type View } from './facts.js';
import { errorsIn, operationOf } from './graphql.js';
import { type Exchange, isJson, Traffic } from './traffic.js';
import { attempt, wrap } from './wrap.js';

/** Stands for the status of a redirect that the app asked not to follow, which the browser hides. */
const REDIRECTED = 302;

interface Watched {
  exchange: Exchange;
  isGraphQL: boolean;
  /** Its answer's own errors are of interest. */
  mayFail: boolean;
}

function begin(traffic: Traffic, url: URL, method: string, body: unknown, via: 'script' | 'blind'): Watched {
  const operation = operationOf(method, url, body);
  const exchange = traffic.begin(url, { method, via, ...operation });
  return { exchange, isGraphQL: operation !== undefined, mayFail: operation !== undefined || (method !== 'GET' && method !== 'HEAD') };
}

function beginFetch(view: View, traffic: Traffic, input: unknown, init: RequestInit | undefined): Watched | undefined {
  const request = typeof (input as Request)?.url === 'string' ? (input as Request) : undefined;
  const url = parseAddress(request?.url ?? input, view.document.baseURI);
  if (!url || !isWeb(url) || (init?.signal ?? request?.signal)?.aborted) return undefined;
  if (init && OWN in init) return { exchange: traffic.begin(url, undefined), isGraphQL: false, mayFail: false };
  const isBlind = (init?.mode ?? request?.mode) === 'no-cors' && url.origin !== view.origin;
  return begin(traffic, url, String(init?.method ?? request?.method ?? 'GET').toUpperCase(), init?.body, isBlind ? 'blind' : 'script');
}

function takeResponse(watched: Watched, response: Response, bodies: Bodies): void {
  const { exchange, mayFail } = watched;
  const { headers, status, type } = response;
  const data = isJson(headers.get('content-type'));
  const length = headers.get('content-length');
  const answer = {
    status: type === 'opaqueredirect' ? REDIRECTED : status,
    data,
    ...(response.redirected && placeOf(new URL(response.url))),
  };
  const isEmpty = length === '0' || status === 204 || status === 0;
  const isWorthReading = data && mayFail && !isEmpty && Number(length) <= LONGEST_ANSWER;
  exchange.answer(answer);
  if (isWorthReading) bodies.lookInto(response, watched);
  else if (isEmpty || type === 'default') exchange.end();
  else exchange.endWithBody();
}

function watchFetch(view: View, traffic: Traffic, bodies: Bodies): Stop {
  return wrap(view, 'fetch', (proceed, [input, init]) => {
    const watched = attempt(() => beginFetch(view, traffic, input, init as RequestInit | undefined));
    if (!watched) return proceed();
    const answered = (response: Response) => {
      try {
        takeResponse(watched, response, bodies);
      } catch {
        // The app's own wrapper has given something other than a response.
        watched.exchange.endWithBody();
        watched.exchange.answer({});
      }
      return response;
    };
    const failed = (error: unknown) => {
      watched.exchange.end();
      throw error;
    };
    let result: Promise<Response>;
    try {
      result = proceed() as Promise<Response>;
    } catch (error) {
      return failed(error);
    }
    if (typeof result?.then !== 'function') return answered(result as unknown as Response);
    // The app gets the promise that follows ours, so a failure that it ignores is still an unhandled rejection.
    const following = result.then(answered, failed);
    for (const key of Object.keys(result)) if (!(key in following)) Reflect.set(following, key, Reflect.get(result, key));
    return following;
  });
}

function watchXhr(view: View, traffic: Traffic): Stop {
  const opened = new WeakMap<XMLHttpRequest, { method: string; url: URL }>();
  const sent = new WeakMap<XMLHttpRequest, Watched & { url: URL }>();

  function progress(xhr: XMLHttpRequest): void {
    const watched = sent.get(xhr);
    if (!watched || xhr.readyState < xhr.HEADERS_RECEIVED) return;
    const data = isJson(xhr.getResponseHeader('content-type'));
    if (xhr.status !== 0) {
      const last = parseAddress(xhr.responseURL, watched.url.href) ?? watched.url;
      const isRedirected = last.href !== watched.url.href.split('#')[0];
      watched.exchange.answer({ status: xhr.status, data, ...(isRedirected && placeOf(last)) });
    }
    if (xhr.readyState !== xhr.DONE) return;
    sent.delete(xhr);
    const body = data && watched.mayFail ? xhr.response : undefined;
    if (typeof body !== 'string') watched.exchange.end({ errors: errorsIn(body, watched.isGraphQL) });
    else watched.exchange.end(body.length <= LONGEST_ANSWER ? errorsInText(body, watched) : {});
  }

  /** The app may open or abort a request in its own listener, before ours has heard of the end. */
  function cutShort(xhr: XMLHttpRequest): void {
    progress(xhr);
    sent.get(xhr)?.exchange.end();
    sent.delete(xhr);
    opened.delete(xhr);
  }

  const changed = ({ target }: Event) => void attempt(() => progress(target as XMLHttpRequest));
  const prototype = view.XMLHttpRequest?.prototype;
  return stopAll([
    wrap<XMLHttpRequest>(prototype, 'open', (proceed, [method, address], xhr) => {
      attempt(() => {
        cutShort(xhr);
        const url = parseAddress(address, view.document.baseURI);
        if (url && isWeb(url)) opened.set(xhr, { method: String(method).toUpperCase(), url });
      });
      return proceed();
    }),
    wrap<XMLHttpRequest>(prototype, 'abort', (proceed, _, xhr) => {
      attempt(() => sent.has(xhr) && cutShort(xhr));
      return proceed();
    }),
    wrap<XMLHttpRequest>(prototype, 'send', (proceed, [body], xhr) => {
      const request = opened.get(xhr);
      if (!request || xhr.readyState !== xhr.OPENED) return proceed();
      opened.delete(xhr);
      sent.set(xhr, { ...begin(traffic, request.url, request.method, body, 'script'), url: request.url });
      xhr.addEventListener('readystatechange', changed, true);
      try {
        return proceed();
      } catch (error) {
        cutShort(xhr);
        throw error;
      }
    }),
  ]);
}

function watchBeacons(view: View, traffic: Traffic): Stop {
  return wrap(view.Navigator?.prototype, 'sendBeacon', (proceed, [address]) => {
    const url = parseAddress(address, view.document.baseURI);
    if (url && isWeb(url)) traffic.begin(url, { method: 'POST', via: 'blind' });
    return proceed();
  });
}

function watchSockets(view: View, tell: Tell): Stop {
  return wrap<WebSocket>(view.WebSocket?.prototype, 'send', (proceed, _, socket) => {
    const result = proceed();
    attempt(() => {
      if (socket.readyState === socket.OPEN && !(OWN in socket))
        tell({ kind: 'sent', id: nextId(), via: 'socket', ...placeOf(new URL(socket.url)) });
    });
    return result;
  });
}

export function watchRequests(view: View, tell: Tell): Stop {
  const traffic = new Traffic(view, tell);
  const bodies = new Bodies(view);
  return stopAll([
    () => traffic.stop(),
    bodies.stop,
    watchFetch(view, traffic, bodies),
    watchXhr(view, traffic),
    watchBeacons(view, traffic),
    watchSockets(view, tell),
  ]);
}
