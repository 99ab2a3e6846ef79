// The daemon's HTTP API, by the cookie that the login left.

export class Refusal extends Error {}

async function request(path, options) {
  const response = await fetch(path, options);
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
  return request(path, {method: 'POST', headers: {'X-Scmt-Dashboard': 'yes'}, body: JSON.stringify(body)});
}
