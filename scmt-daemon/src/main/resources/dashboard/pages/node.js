// One node, or the master.
import {get} from '../api.js';
import {change} from '../buttons.js';
import {CHARTS, chartSection} from '../charts.js';
import {h} from '../dom.js';
import {bytes, celsius, count, exact, moment, or, percent, rate, short, span, watts} from '../format.js';
import {empty, eventList, factList, figure, heading, notice, output, pill, standing, title, toneOfPhase} from '../parts.js';
import {stranger} from './cluster.js';

const USUAL_CHARTS = ['cpu', 'memory', 'network', 'temp', 'load', 'io', 'space', 'clock', 'infiniband'].map(key => CHARTS[key]);
const OPEN_STATES = ['failed', 'retrying', 'waiting'];

export async function nodePage(world, name) {
  const [[host], [board], steps, events, own, [power]] = await Promise.all([
    get('metrics', {nodes: name}),
    name === 'master' ? [] : get('nodes', {nodes: name}),
    get('log', {node: name}),
    get('find-events', {node: name, limit: 10}),
    get('own-metrics', {nodes: name}),
    get('power-status', {nodes: name}),
  ]);
  const charts = USUAL_CHARTS.concat(own.map(({metric}) => ({title: metric, lines: {[metric]: metric}, format: exact})));
  const [tone, word] = standing(board ?? host, world.alerts);
  const failures = steps.filter(step => OPEN_STATES.includes(step.state));
  const pending = board?.phase === 'pending';
  return [
    title(host.name, pill(tone, word ?? 'ready'), h('div.bar.end', {}, switches(world, host, power), orders(world, host, !pending && (failures.some(step => !commandOf(step)) || board?.error)))),
    pending ? stranger(world, board) : troubles(world, name, board, failures),
    failures.map(failure),
    figures(host),
    power?.error && notice('bad', power.error),
    facts(host, board, power),
    await chartSection(world, name, charts),
    heading('Steps'),
    steps.length ? h('div.card.list', {}, steps.map(stepRow)) : empty('No step has run yet.'),
    heading('Latest events', h('a.end', {href: `#/events/${encodeURIComponent(name)}`}, 'All its events')),
    events.length ? eventList(events) : empty('No events are recorded for it.'),
  ];
}

function switches(world, {name, id, health}, power) {
  const order = (label, action, more) => change(world, {label, action, body: {nodes: name, detach: true}, done: `${label}: begun. The events show the result.`, ...more});
  const asks = verb => ({question: `${verb} ${name}? It first waits for its jobs.`});
  return id > 0 && power?.outlet && [
    !['up', 'unavailable'].includes(health) && order('Power on', 'power-on', {main: health !== 'down'}),
    !['off', 'asleep'].includes(health) && order('Power cycle', 'power-cycle', asks('Cycle the power of')),
    (health !== 'off' || power.state !== 'off') && order('Power off', 'power-off', asks('Switch off')),
  ];
}

const outletOf = power => [
  `${power.outlet} of ${power.device}`, power.state, power.watts != null && watts(power.watts), power.sharedWith && `shared with ${power.sharedWith}`,
].filter(Boolean).join(', ');

function orders(world, host, troubled) {
  const body = {nodes: host.name};
  return [
    troubled && change(world, {label: 'Retry', action: 'retry', body, done: 'Retrying everything that failed.', main: true}),
    host.id > 0 && h('span', {}, change(world, host.drained ? {label: 'Resume', action: 'resume', body, main: true} : {label: 'Drain', action: 'drain', body})),
  ];
}

/** What a failed step's own card says is not said again. */
function troubles(world, name, board, failures) {
  const alerts = world.alerts.filter(alert => alert.node === name && !alert.cluster && !(failures.length && alert.rule === 'step-failed'));
  const error = board?.error;
  const told = alerts.some(alert => alert.message === error) || failures.some(step => error?.includes(step.step));
  return [error && !told && error, ...alerts.map(alert => `${alert.rule}: ${alert.message}`)].filter(Boolean).map(text => notice('bad', text));
}

function figures({metrics, facts: {cores}, time}) {
  return time && h('div.grid.figures', {},
    figure('Processor', or(metrics.cpu, percent), `load ${or(metrics.load, short)} on ${count(cores, 'core')}`, metrics.cpu, true),
    figure('Memory', or(metrics.memory, percent), `${or(metrics.memory_available, bytes)} available`, metrics.memory),
    figure('Disk', or(metrics.disk, percent), `${or(metrics.disk_free, bytes)} free`, metrics.disk),
    figure('Network in', or(metrics.net_in, rate), `${or(metrics.net_out, rate)} out`),
    metrics.temp != null && figure('Temperature', celsius(metrics.temp), metrics.throttled ? 'Throttled now' : metrics.throttled_seen ? 'Was throttled' : ''));
}

function facts({facts: hardware, metrics, groups}, board, power) {
  const plugins = Object.entries(board?.plugins ?? {}).map(([name, phase]) => [pill(toneOfPhase(phase), phase === 'ready' ? name : `${name}: ${phase}`), ' ']);
  return factList('dl.card.grid', {
    Model: hardware.model,
    System: `${hardware.system}, ${hardware.architecture}`,
    Memory: bytes(hardware.memoryMiB * 2 ** 20),
    Address: board?.ip,
    MAC: board?.mac,
    Cable: metrics.link_speed > 0 && `${metrics.link_speed} Mbit/s`,
    'Up for': metrics.uptime > 0 && span(metrics.uptime),
    Power: metrics.undervoltage != null && (metrics.undervoltage ? 'Too weak now' : metrics.undervoltage_seen ? 'Has been too weak' : 'OK'),
    Outlet: power?.outlet && outletOf(power),
    Groups: groups.join(', '),
    Plugins: plugins.length > 0 && plugins,
  });
}

const nameOf = step => `${step.owner}/${step.event}/${step.step}${step.about ? ` on ${step.host} for ${step.about}` : ''}`;
/** Such a step runs only when its command is given, so Retry does nothing for it. */
const commandOf = step => step.event.match(/\.(upgrade|reboot|poweroff|benchmark|backup)\.d$/)?.[1];
const timing = step => h('span.soft', {}, `${(step.millis / 1000).toFixed(1)} s · ${moment(step.time)}`);
const printed = step => step.output.trimEnd() || 'It printed nothing.';

function stepPill({state, exit}) {
  const [tone, text] = {
    done: ['good', 'done'],
    failed: ['bad', `exit ${exit}`],
    retrying: ['busy', 'trying again'],
    waiting: ['busy', 'waits for a retry'],
    obsolete: ['idle', 'obsolete'],
  }[state];
  return pill(tone, text);
}

const failure = step => h(`section.card.notice.stack.${step.state === 'failed' ? 'bad' : 'busy'}`, {'data-key': nameOf(step)},
  h('div.bar', {}, stepPill(step), h('b', {}, nameOf(step)), timing(step)),
  step.state !== 'failed' && h('p.soft', {}, `The last try ended with exit status ${step.exit}:`),
  output(printed(step)),
  commandOf(step) && h('p.soft', {}, 'It runs again with the next ', h('code', {}, `scmt ${commandOf(step)}`), '.'));

const stepRow = step => h('details', {'data-key': nameOf(step)},
  h('summary', {}, stepPill(step), ` ${nameOf(step)} `, timing(step)),
  h('pre', {tabindex: 0}, printed(step)));
