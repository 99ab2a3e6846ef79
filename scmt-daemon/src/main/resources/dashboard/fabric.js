// Draws one fabric as a tree from left to right. A link that closes a loop is drawn between the two places.
import {h} from './dom.js';
import {short} from './format.js';
import {nodeAddress} from './parts.js';

const [ROW, BOX_WIDTH, BOX_HEIGHT, COLUMN, LONGEST_NAME] = [38, 124, 28, 270, 16];

export const speed = megabits => (megabits < 1000 ? `${short(megabits)} Mbit/s` : `${short(megabits / 1000)} Gbit/s`);
export const isSwitch = device => device.kind === 'switch';
export const isBad = link => ['errors', 'down'].includes(link.state);

/** Returns each device's column and row. A switch is level with the middle of what is below it. */
function layOut(devices, links) {
  const neighbours = Map.groupBy(links.flatMap(({from, to}) => [[from.device, to.device], [to.device, from.device]]), ([id]) => id);
  const places = new Map();
  let rows = 0;
  function place(id, column) {
    const below = [...new Set((neighbours.get(id) ?? []).map(([, other]) => other))].filter(other => !places.has(other));
    [id, ...below].forEach(one => places.set(one, null));
    const their = below.map(other => place(other, column + 1));
    const row = their.length ? (their[0] + their.at(-1)) / 2 : rows++;
    places.set(id, {x: column * COLUMN + 2, y: (row + 0.5) * ROW});
    return row;
  }
  devices.forEach(({id}) => places.has(id) || place(id, 0));
  return {places, width: Math.max(...[...places.values()].map(({x}) => x)) + BOX_WIDTH + 2, height: rows * ROW};
}

function cable(link, places, devices) {
  const [left, right] = [link.from, link.to].sort((one, other) => places.get(one.device).x - places.get(other.device).x);
  const [start, end] = [places.get(left.device), places.get(right.device)];
  const bend = start.x + BOX_WIDTH + 24;
  const port = isSwitch(devices.get(left.device)) ? left.port : right.port;
  const detail = link.state === 'errors' ? `${short(link.newErrors)} errors` : link.state !== 'ok' ? link.state : link.speed && speed(link.speed);
  const host = devices.get(right.device).host ?? devices.get(left.device).host;
  const drawn = [
    h('path', {d: `M${start.x + BOX_WIDTH} ${start.y}H${bend}V${end.y}H${end.x}`}),
    h('text', {x: end.x - 6, y: end.y - 5}, [port, detail].filter(Boolean).join(' · ')),
  ];
  return h(`g.cable.${isBad(link) ? 'bad' : link.state}${link.chosen ? '.chosen' : ''}`, {},
    isBad(link) && host ? h('svg:a', {href: nodeAddress(host), tabindex: -1}, drawn) : drawn);
}

function box(device, {x, y}, bad, chosen) {
  const drawn = [
    h('svg:title', {}, device.name),
    h('rect', {x, y: y - BOX_HEIGHT / 2, width: BOX_WIDTH, height: BOX_HEIGHT, rx: isSwitch(device) ? 2 : 8}),
    h('text', {x: x + BOX_WIDTH / 2, y: y + 5}, device.name.length > LONGEST_NAME ? `${device.name.slice(0, LONGEST_NAME - 1)}…` : device.name),
  ];
  return h(['g.device', isSwitch(device) && 'switch', bad && 'bad', chosen && 'chosen'].filter(Boolean).join('.'), {},
    device.host ? h('svg:a', {href: nodeAddress(device.host)}, drawn) : drawn);
}

export function fabricPicture(name, devices, links, chosenHosts) {
  const {places, width, height} = layOut(devices, links);
  const byId = new Map(devices.map(device => [device.id, device]));
  const atBadLinks = new Set(links.filter(isBad).flatMap(({from, to}) => [from.device, to.device]));
  // Links share their first part, so those that matter are drawn last.
  const weight = link => 2 * isBad(link) + link.chosen;
  return h('div.card.fabric', {'data-key': `picture of ${name}`, tabindex: 0},
    h('svg', {width, height, role: 'group', 'aria-label': `The ${name} network`},
      links.toSorted((one, other) => weight(one) - weight(other)).map(link => cable(link, places, byId)),
      devices.map(device => box(device, places.get(device.id), !isSwitch(device) && atBadLinks.has(device.id), chosenHosts.has(device.host)))));
}
