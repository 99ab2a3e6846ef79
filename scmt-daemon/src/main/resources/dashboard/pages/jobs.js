// The queues, the frameworks, the sweeps, and the jobs that run, wait or have ended.
import {get} from '../api.js';
import {change} from '../buttons.js';
import {h} from '../dom.js';
import {count, moment, percent} from '../format.js';
import {pageOf, searchBar} from '../lists.js';
import {empty, figure, heading, meter, pill, title} from '../parts.js';
import {prose} from '../prose.js';
import {cancelButton, isMine, isOpen, statePill, sweepButton, sweepProgress, timeOf, toneOf} from '../work.js';

const SHOWN_OF_COMMAND = 120;

export async function jobsPage(world) {
  const {bar, query, narrowed} = searchBar(world, 'jobs and sweeps');
  const open = await pageOf(world, 'find-open-jobs', query, {about: 'open jobs'});
  const [queues, frameworks, plain, sweeps, ended] = await Promise.all([
    get('queues'),
    get('frameworks'),
    pageOf(world, 'find-plain-jobs', query, {about: 'plain jobs'}),
    pageOf(world, 'find-sweeps', query, {about: 'sweeps', size: 6}),
    pageOf(world, 'find-ended-jobs', query, {about: 'ended jobs', past: true, news: open.items.map(job => job.id)}),
  ]);
  const idle = queues.every(queue => queue.running + queue.queued === 0);
  const section = (name, {items, pager}, show) => items.length > 0 && [heading(name), show(items), pager];
  return [
    title('Jobs', world.me.role !== 'viewer' &&
      h('div.choices.end', {}, h('a.button', {href: '#/sweep'}, 'New sweep'), h('a.button.main', {href: '#/submit'}, 'Submit a job'))),
    h('div.grid.queues', {'data-key': 'queues'}, queues.map(queue =>
      figure(queue.name, `${queue.running} running`, `${queue.queued.toLocaleString()} queued · weight ${queue.weight}`))),
    section('Frameworks', {items: frameworks}, all => h('div.grid.wide', {'data-key': 'frameworks'}, all.map(one => frameworkCard(world, one)))),
    h('div.bar', {'data-key': 'search'}, bar),
    narrowed
      ? [open, plain, sweeps, ended].every(list => !list.items.length) && empty('No job matches.')
      : idle && !open.items.length && !plain.items.length && empty('No job is running or queued.'),
    section('Running and queued', open, jobs => list(world, 'open', jobs)),
    section('From plain sbatch and srun', plain, plainList),
    section('Sweeps', sweeps, all => h('div.grid.wide', {'data-key': 'sweeps'}, all.map(sweep => sweepCard(world, sweep)))),
    section('Ended', ended, jobs => list(world, 'ended', jobs)),
  ];
}

/** Its first line, with a mark if there is more. */
function beginning(command) {
  const start = command.trim().split('\n')[0].slice(0, SHOWN_OF_COMMAND);
  return start === command.trim() ? start : `${start} …`;
}

function list(world, key, jobs) {
  return h('ol.card.list', {'data-key': key}, jobs.map(job => h('li.job', {'data-key': job.id},
    h('a', {href: `#/job/${job.id}`}, `Job ${job.id}`),
    statePill(job.state),
    h('div.what', {},
      h('p', {}, job.description || (job.command ? h('code', {}, beginning(job.command)) : '–')),
      h('p.soft', {}, [job.user, job.queue, count(job.tasks, 'task'), job.nodes, timeOf(job) || `since ${moment(job.submitted)}`, job.exit > 0 && `exit ${job.exit}`]
        .filter(Boolean).join(' · ')),
      isOpen(job) && job.reason && h('p.soft', {}, prose(job.reason))),
    h('span.end', {}, cancelButton(world, job)))));
}

function plainList(jobs) {
  return h('ol.card.list', {'data-key': 'plain'}, jobs.map(job => h('li.job', {'data-key': job.id},
    h('span', {}, `Slurm ${job.id}`),
    statePill(job.state),
    h('div.what', {},
      h('p', {}, [job.user, count(job.cores, 'core'), job.nodes].filter(Boolean).join(' · ')),
      job.reason && h('p.soft', {}, prose(job.reason))))));
}

function frameworkCard(world, framework) {
  const name = `${framework.user}/${framework.name}`;
  const tone = framework.connected ? 'busy' : 'idle';
  const remove = change(world, {
    label: 'Remove', about: `framework ${name}`, allowed: isMine(world, framework),
    action: 'remove-framework', body: {framework: name}, question: `Remove ${name}, and end its tasks?`,
  });
  return h(`section.card.stack.${tone}`, {'data-key': name},
    h('div.bar', {}, h('h3', {}, name), pill(tone, framework.connected ? 'connected' : 'silent'), h('span.end', {}, remove)),
    h('p', {}, [count(framework.tasks, 'task'), count(framework.cores, 'core'), `${framework.memory.toLocaleString()} MiB`].join(' · ')),
    meter(100 * framework.share),
    h('p.soft', {}, [
      `share ${percent(100 * framework.share)}`,
      framework.wanted > 0 && `wants ${framework.wanted.toLocaleString()} more`,
      framework.offeredCores > 0 && `${count(framework.offeredCores, 'core')} on offer`,
      framework.queue,
      `weight ${framework.weight}`,
      `priority ${framework.priority}`,
    ].filter(Boolean).join(' · ')),
    framework.reason && h('p.soft', {}, prose(framework.reason)));
}

function sweepCard(world, sweep) {
  return h(`section.card.stack.${toneOf(sweep.state)}`, {'data-key': sweep.id},
    h('div.bar', {},
      h('h3', {}, h('a', {href: `#/sweep/${sweep.id}`}, `Sweep ${sweep.id}`)), statePill(sweep.state), h('span.end', {}, sweepButton(world, sweep))),
    h('p', {}, sweep.description || sweep.plan.split('/').pop()),
    sweepProgress(sweep),
    sweep.reason && h('p.soft', {}, prose(sweep.reason)));
}
