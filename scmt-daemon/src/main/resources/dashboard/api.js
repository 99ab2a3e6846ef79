// The daemon's HTTP API, by the cookie that the login left.

// The cookie alone only looks. What changes things is this key, which no other port's page can read.
if (location.hash.startsWith('#key=')) {
  localStorage.setItem('key', location.hash.slice('#key='.length));
  history.replaceState(null, '', '#/');
}

export class Refusal extends Error {}

async function request(path, options) {
  const response = await fetch(path, {...options, headers: {'X-Scmt-Dashboard': localStorage.getItem('key')}});
  if (response.status === 401) location.assign('/login');
  const body = await response.json();
  if (!response.ok) throw new Refusal(body.error.message);
  return body;
}

export function get(action, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return request(`/api/v1/${action}?${new URLSearchParams(given)}`, {signal: AbortSignal.timeout(10000)});
}

export function post(path, body = {}) {
  return request(path, {method: 'POST', body: JSON.stringify(body)});
}

/** An action on jobs, in a cluster that this one observes. */
export async function relay(cluster, action, body = {}) {
  const items = await post('/api/v1/relay', {cluster, action, arguments: JSON.stringify(body)});
  return items.map(({item}) => JSON.parse(item));
}
