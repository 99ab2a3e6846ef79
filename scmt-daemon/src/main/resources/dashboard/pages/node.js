// One node, or the master.
import {get} from '../api.js';
import {CHARTS, chartSection} from '../charts.js';
import {h} from '../dom.js';
import {bytes, celsius, count, moment, or, percent, rate, short, span} from '../format.js';
import {change, empty, eventList, figure, heading, pill, standing, title, toneOfPhase} from '../parts.js';

const BUILT_IN = /^(cpu|iowait|load|temp|clock|uptime|readonly|link_speed|(memory|swap|disk)(_(available|free|total|read|write))?|(net|ib)_(in|out|errors)|(undervoltage|throttled)(_seen)?)$/;

export async function nodePage(world, name) {
  const [[host], [board], steps, events] = await Promise.all([
    get('metrics', {nodes: name}),
    name === 'master' ? [] : get('nodes', {nodes: name}),
    get('log', {node: name}),
    get('events', {last: 300}),
  ]);
  const own = Object.keys(host.metrics).filter(metric => !BUILT_IN.test(metric));
  const charts = ['cpu', 'memory', 'network', 'temp', 'load', 'io', 'space', 'clock', 'infiniband'].map(key => CHARTS[key])
    .concat(own.map(metric => ({title: metric, lines: {[metric]: metric}, format: short})));
  const [tone, word] = standing(board ?? host, world.alerts);
  const troubles = [board?.error, ...world.alerts.filter(alert => alert.node === name && !alert.cluster).map(alert => `${alert.rule}: ${alert.message}`)];
  return [
    title(host.name, pill(tone, word ?? 'ready'), h('div.bar.end', {}, orders(world, host))),
    troubles.filter(Boolean).map(text => h('p.card.notice.bad', {}, text)),
    figures(host),
    facts(host, board),
    await chartSection(world, name, charts),
    heading('Steps'),
    stepList(steps),
    heading('Latest events'),
    eventList(events.filter(event => event.node === name).slice(-10)),
  ];
}

function orders(world, host) {
  const body = {nodes: host.name};
  return [
    change(world, {label: 'Retry', action: 'retry', body, done: 'Trying again whatever has failed.', main: host.failedSteps > 0}),
    host.id > 0 && change(world, host.drained ? {label: 'Resume', action: 'resume', body, main: true} : {label: 'Drain', action: 'drain', body}),
  ];
}

function figures({metrics, facts: {cores}, time}) {
  return time && h('div.grid.figures', {},
    figure('Processor', or(metrics.cpu, percent), `load ${or(metrics.load, short)} on ${count(cores, 'core')}`, metrics.cpu, true),
    figure('Memory', or(metrics.memory, percent), `${or(metrics.memory_available, bytes)} available`, metrics.memory),
    figure('Disk', or(metrics.disk, percent), `${or(metrics.disk_free, bytes)} free`, metrics.disk),
    figure('Network in', or(metrics.net_in, rate), `${or(metrics.net_out, rate)} out`),
    metrics.temp != null && figure('Temperature', celsius(metrics.temp), metrics.throttled ? 'Throttled now' : metrics.throttled_seen ? 'Was throttled' : ''));
}

function facts({facts: hardware, metrics, groups}, board) {
  const plugins = Object.entries(board?.plugins ?? {}).map(([name, phase]) => [pill(toneOfPhase(phase), phase === 'ready' ? name : `${name}: ${phase}`), ' ']);
  const known = {
    Model: hardware.model,
    System: `${hardware.system}, ${hardware.architecture}`,
    Memory: bytes(hardware.memoryMiB * 2 ** 20),
    Address: board?.ip,
    MAC: board?.mac,
    Cable: metrics.link_speed && `${metrics.link_speed} Mbit/s`,
    'Up for': metrics.uptime && span(metrics.uptime),
    Power: metrics.undervoltage != null && (metrics.undervoltage ? 'Too weak now' : metrics.undervoltage_seen ? 'Has been too weak' : 'Sound'),
    Groups: groups.join(', '),
    Plugins: plugins.length && plugins,
  };
  return h('dl.card.grid', {}, Object.entries(known).filter(([, value]) => value).map(([term, value]) => h('div', {}, h('dt', {}, term), h('dd', {}, value))));
}

/** Failures first, and opened. */
function stepList(steps) {
  if (!steps.length) return empty('No step has run yet.');
  return h('div.card.list', {}, steps.toSorted((one, other) => Boolean(other.exit) - Boolean(one.exit)).map(step => {
    const label = `${step.owner}/${step.event}/${step.step}${step.about ? ` for ${step.about}` : ''}`;
    return h('details', {'data-key': label + step.exit, open: step.exit !== 0},
      h('summary', {}, pill(step.exit ? 'bad' : 'good', step.exit ? `exit ${step.exit}` : 'done'), ` ${label} `,
        h('span.soft', {}, `${(step.millis / 1000).toFixed(1)} s · ${moment(step.time)}`)),
      h('pre', {tabindex: 0}, step.output.trimEnd() || 'It printed nothing.'));
  }));
}
