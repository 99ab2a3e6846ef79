// The cluster at a glance.
import {get} from '../api.js';
import {change} from '../buttons.js';
import {CHARTS, chartSection} from '../charts.js';
import {h} from '../dom.js';
import {bytes, celsius, count, moment, or, percent, rate, watts} from '../format.js';
import {empty, figure, heading, isOff, meter, nodeAddress, pill, standing, title} from '../parts.js';
import {prose} from '../prose.js';

const MOST_TILES = 128;

export async function clusterPage(world) {
  const charts = [CHARTS.cpu, CHARTS.memory, CHARTS.network, CHARTS.temp, CHARTS.up];
  const [allBoards, allHosts, [, ...observed], masters, devices, history] =
    await Promise.all([get('nodes'), get('metrics'), get('clusters'), get('masters'), get('power-devices'), chartSection(world, null, charts)]);
  const of = cluster => [allBoards, allHosts].map(all => all.filter(one => (one.cluster ?? null) === cluster));
  const [boards, hosts] = of(null);
  const strangers = boards.filter(board => board.phase === 'pending' || (!board.name && board.phase === 'failed'));
  return [
    title(observed.length ? 'Clusters' : 'Cluster', masters.map(master)),
    figures(allHosts.filter(host => host.id > 0), devices.filter(device => device.watts != null), hosts.find(host => host.id === 0)?.metrics),
    strangers.map(board => stranger(world, board)),
    heading(observed.length ? world.me.cluster : 'Nodes', h('span.soft', {}, 'The darker the colour, the busier the processor.')),
    tiles(world, boards, hosts),
    !boards.length && !observed.length && empty('No boards yet. Plug one into the cluster’s switch, and watch it join here.'),
    // The charts are of this cluster's own nodes.
    (boards.length > 0 || !observed.length) && history,
    [...observed, ...sourcesAmong(allBoards, observed)].map(cluster => otherCluster(world, cluster, ...of(cluster.name))),
  ];
}

function master({name, state, cabled}) {
  return pill(state === 'silent' || !cabled ? 'bad' : state === 'active' ? 'good' : 'idle', `${name}: ${cabled ? state : 'no cable'}`);
}

/** The nodes that a site's own program lists are shown like another cluster's. */
function sourcesAmong(boards, observed) {
  const unmanaged = boards.filter(board => board.cluster && !observed.some(cluster => cluster.name === board.cluster));
  return [...Map.groupBy(unmanaged, board => board.cluster)].map(([name, nodes]) =>
    ({name, nodes: nodes.length, up: nodes.filter(node => node.health === 'up').length, stale: nodes[0].stale, error: nodes[0].error}));
}

function otherCluster(world, cluster, boards, hosts) {
  // Each tile is redrawn every two seconds, so a large cluster shows only nodes with a problem.
  const shown = boards.length > MOST_TILES ? boards.filter(board => standing(board, world.alerts)[1]).slice(0, MOST_TILES) : boards;
  return h(`section.stack${cluster.stale ? '.stale' : ''}`, {'data-key': cluster.name},
    heading(cluster.name, cluster.stale && pill('bad', 'stale'), h('span.soft', {}, [
      `${cluster.up} of ${count(cluster.nodes, 'node')} ${cluster.stale ? 'were up' : 'up'}.`,
      cluster.stale && cluster.error,
      cluster.stale && cluster.seen && `Last seen: ${moment(cluster.seen)}.`,
      cluster.direct && 'It is asked directly.',
      shown !== boards && 'Only those with a problem are shown.',
    ].filter(Boolean).join(' '))),
    tiles(world, shown, hosts));
}

function tiles(world, boards, hosts) {
  const metrics = new Map(hosts.map(host => [host.name, host.metrics]));
  return h('div.grid.tiles', {}, [...hosts.filter(host => host.id === 0), ...boards].map(board => tile(world, board, metrics.get(board.name) ?? {})));
}

function figures(nodes, meters, ofMaster) {
  const up = nodes.filter(node => node.health === 'up' && !node.stale);
  const sum = (value, among = up) => among.reduce((total, node) => total + (value(node) ?? 0), 0);
  const known = (value, format) => or(up.length ? value : null, format);
  const cores = sum(node => node.facts.cores);
  const cpu = sum(node => node.facts.cores * (node.metrics.cpu ?? 0)) / sum(node => (node.metrics.cpu == null ? 0 : node.facts.cores));
  const memory = sum(node => node.metrics.memory_total);
  const used = memory - sum(node => node.metrics.memory_available);
  const hottest = up.filter(node => node.metrics.temp != null).sort((one, other) => other.metrics.temp - one.metrics.temp)[0];
  const drained = sum(node => Number(node.drained), nodes);
  const off = nodes.filter(isOff).length;
  const lost = nodes.length - up.length - off;
  const absent = [lost && `${lost} unreachable`, off && `${off} off`, drained && `${drained} drained`].filter(Boolean);
  return h('div.grid.figures', {},
    figure('Nodes up', `${up.length} of ${nodes.length}`, absent.join(', ') || (nodes.length ? 'All are up' : 'None yet')),
    figure('Processor', or(cpu, percent), `of ${count(cores, 'core')}`, cpu, true),
    figure('Memory', known(used, bytes), `of ${known(memory, bytes)}`, (100 * used) / memory),
    figure('Network in', known(sum(node => node.metrics.net_in), rate), `${known(sum(node => node.metrics.net_out), rate)} out`),
    ofMaster?.shared_copies != null && sharedFolder(ofMaster),
    meters.length > 0 && figure('Power', watts(sum(device => device.watts, meters)), `from ${meters.map(device => device.name).join(', ')}`),
    hottest && figure('Hottest', celsius(hottest.metrics.temp), [hottest.cluster, hottest.name].filter(Boolean).join('/')));
}

function sharedFolder({shared_copies: copies, shared_free: free, shared_disk: share}) {
  const state = ['Some files are out of reach', 'A second copy is missing', 'Each file has two copies'][copies];
  return figure('Free in /cluster', or(free, bytes), copies < 2 ? pill('bad', state) : state, share);
}

/** A board that waits for approval, or that refuses its first login. */
export function stranger(world, board) {
  const pending = board.phase === 'pending';
  const order = pending
    ? {label: 'Approve', action: 'approve', body: {macs: [board.mac]}, main: true}
    : {label: 'Retry', action: 'retry', body: {nodes: board.mac}, done: 'Trying again.'};
  return h(`div.card.notice.bar.${pending ? 'busy' : 'bad'}`, {'data-key': board.mac},
    h('b', {}, board.name ?? board.mac),
    h('p', {}, !pending ? prose(board.error ?? '')
      : board.name ? 'It is not recognised any more. Approve it if you have changed its card.'
        : board.error ? prose(board.error) : `A board at ${board.ip} asks to join.`),
    h('div.bar.end', {},
      !board.name && change(world, {label: 'Ignore', action: 'remove-device', body: {nodes: board.mac}, about: board.mac}),
      change(world, {...order, about: board.name ?? board.mac})));
}

function tile(world, board, metrics) {
  const [tone, word] = standing(board, world.alerts);
  const attributes = {'data-key': board.mac || board.name, share: metrics.cpu};
  const beside = metrics.temp == null ? `load ${or(metrics.load, load => load.toFixed(1))}` : celsius(metrics.temp);
  const content = [
    h('b', {}, board.name ?? `…${board.mac.slice(-8)}`),
    metrics.cpu != null && [meter(metrics.cpu), h('div.bar', {}, h('span', {}, percent(metrics.cpu)), h('span', {}, beside))],
    word && h('span.word', {}, word),
  ];
  return board.name && !board.cluster
    ? h(`a.card.tile.${tone}`, {...attributes, href: nodeAddress(board.name)}, content)
    : h(`div.card.tile.${tone}`, attributes, content);
}
