// The daemon's HTTP API, by the cookie that the login left.

// The cookie only allows reading. A change needs this key, which no other port's page can read.
if (location.hash.startsWith('#key=')) {
  localStorage.setItem('key', location.hash.slice('#key='.length));
  // The login page has noted where the user was going.
  history.replaceState(null, '', localStorage.getItem('page') ?? '#/');
  localStorage.removeItem('page');
}

/** The daemon has refused the request. */
export class Refusal extends Error {}

const PATIENCE = 10000;
/** Checking a plugin or starting a sweep may take minutes on a board. */
const PATIENCE_FOR_WORK = 600000;

async function request(path, options, read = response => response.json()) {
  let refusal;
  try {
    const response = await fetch(path, {...options, headers: {'X-Scmt-Dashboard': localStorage.getItem('key')}});
    if (response.ok) return await read(response);
    if (response.status === 401) location.assign(`/login?ended${location.hash}`);
    refusal = (await response.json()).error.message;
  } catch (cause) {
    const outcome = options.method === 'POST' ? ', so this may not have been done' : '';
    throw new Error(`The daemon does not answer${outcome}. Try again when it is back.`, {cause});
  }
  throw new Refusal(refusal);
}

function address(action, query) {
  return `/api/v1/${action}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value != null))}`;
}

export const get = (action, query = {}) => request(address(action, query), {signal: AbortSignal.timeout(PATIENCE)});

/** For an answer that the daemon has to ask a node or a program for. */
export const getSlowly = (action, query) => request(address(action, query), {signal: AbortSignal.timeout(PATIENCE_FOR_WORK)});

export const getBytes = (action, query) => request(address(action, query), {}, response => response.blob());

export const post = (path, body = {}) =>
  request(path, {method: 'POST', body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_FOR_WORK)});

/** An action on jobs, in a cluster that this one observes. */
export async function relay(cluster, action, body = {}) {
  const items = await post('/api/v1/relay', {cluster, action, arguments: JSON.stringify(body)});
  return items.map(({item}) => JSON.parse(item));
}
