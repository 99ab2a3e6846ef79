// The switches and the cables, with the bad ones first.
import {get} from '../api.js';
import {h} from '../dom.js';
import {fabricPicture, isBad, isSwitch, speed} from '../fabric.js';
import {count} from '../format.js';
import {empty, heading, nodeLink, notice, pill, title} from '../parts.js';

const MOST_JOBS = 100;

export async function networkPage(world) {
  const picked = world.memory.state('job', {key: ''});
  const [jobs, plain] = await Promise.all(['find-open-jobs', 'find-plain-jobs'].map(action => get(action, {limit: MOST_JOBS})));
  const running = [
    ...jobs.map(job => ({...job, key: `Job ${job.id}`})),
    ...plain.map(job => ({...job, key: `Slurm job ${job.id}`})),
  ].filter(job => job.state === 'running' && job.nodes);
  const nodes = running.find(job => job.key === picked.key)?.nodes;
  const [[map], chosen] = await Promise.all([get('network', {nodes}), nodes ? get('metrics', {nodes}) : []]);
  const devices = new Map(map.devices.map(device => [device.id, device]));
  const switches = map.devices.filter(device => isSwitch(device) && device.ports.length > 0);
  return [
    title('Network', running.length > 0 && jobChoice(world, running, picked)),
    h('div.stack', {'data-key': 'troubles'}, map.faults.map(fault => notice('bad', fault)), map.links.filter(isBad).map(link => badLink(link, devices))),
    [...Map.groupBy(map.devices, device => device.fabric)].map(([fabric, members]) => [
      heading(fabric),
      fabricPicture(fabric, members, map.links.filter(link => devices.get(link.from.device).fabric === fabric), new Set(chosen.map(host => host.name))),
    ]),
    switches.length
      ? [heading('Ports'), h('div.card.list', {}, switches.map(portList))]
      : empty('Name a managed switch under network.switches in /etc/scmt/scmt.yaml to see its ports.'),
  ];
}

function jobChoice(world, running, picked) {
  const oninput = ({target}) => {
    picked.key = target.value;
    world.refresh();
  };
  return h('select.end', {name: 'job', 'aria-label': 'Show a running job', oninput},
    h('option', {value: ''}, 'Show a running job'),
    running.map(job => h('option', {value: job.key, 'data-key': job.key}, `${job.key} of ${job.user}`)));
}

function badLink(link, devices) {
  const end = ({device, port}) => {
    const {name, host} = devices.get(device);
    return [host ? nodeLink(host) : name, isSwitch(devices.get(device)) && port && ` port ${port}`];
  };
  return h('p.card.notice.bad', {}, 'The link from ', end(link.from), ' to ', end(link.to),
    link.state === 'down' ? ' is down.' : ` had ${count(link.newErrors, 'error')} in five minutes.`, ' Check its cable.');
}

function portList({id, name, ports}) {
  return h('details', {'data-key': id},
    h('summary', {}, name, h('span.soft', {}, `${ports.filter(port => port.up).length} of ${count(ports.length, 'port')} up`)),
    h('ul.list', {}, ports.map(port => h('li.bar', {},
      h('b', {}, port.name),
      pill(port.up ? 'good' : 'idle', port.speed ? speed(port.speed) : port.up ? 'up' : 'down'),
      h('span.soft', {}, Object.entries(port.counters).filter(([, value]) => value).map(([counter, value]) => `${counter} ${value.toLocaleString()}`).join(', ') || 'No errors')))));
}
