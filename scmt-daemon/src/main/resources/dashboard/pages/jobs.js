// The queues, the sweeps, and the jobs that run, wait or have just ended.
import {get} from '../api.js';
import {h} from '../dom.js';
import {count, moment, span} from '../format.js';
import {change, empty, figure, heading, meter, pill, title} from '../parts.js';

const SHOWN = 30;
const SWEEPS_SHOWN = 6;
const TONES = {running: 'busy', unknown: 'bad', cancelling: 'busy', done: 'good', failed: 'bad', interrupted: 'bad'};
const ORDER = ['running', 'unknown', 'cancelling', 'queued'];

export const statePill = state => pill(TONES[state] ?? 'idle', state);
export const isOpen = job => ORDER.includes(job.state);
export const isMine = (world, work) => world.me.role === 'admin' || work.user === world.me.account;
export const timeOf = job => job.started && span(((job.ended ? new Date(job.ended) : new Date()) - new Date(job.started)) / 1000);

export const cancelButton = (world, job, cluster) => isOpen(job) && job.state !== 'cancelling' && change(world, {
  label: 'Cancel', about: `job ${job.id}`, allowed: isMine(world, job),
  ...(cluster
    ? {action: 'relay', body: {cluster, action: 'cancel', arguments: JSON.stringify({ids: [job.id]})}, done: `${cluster} was told to cancel it.`}
    : {action: 'cancel', body: {ids: [job.id]}}),
  question: job.state !== 'queued' && `End job ${job.id}?`,
});

export async function jobsPage(world) {
  const [jobs, sweeps, queues, plain] = await Promise.all([get('jobs', {last: SHOWN}), get('sweeps'), get('queues'), get('plain-jobs')]);
  const open = ORDER.flatMap(state => jobs.filter(job => job.state === state));
  const ended = jobs.filter(job => !isOpen(job)).reverse();
  const shownSweeps = sweeps.filter((sweep, at) => sweep.state === 'running' || at >= sweeps.length - SWEEPS_SHOWN).reverse();
  return [
    title('Jobs', world.me.role !== 'viewer' &&
      h('div.choices.end', {}, h('a.button', {href: '#/sweep'}, 'New sweep'), h('a.button.main', {href: '#/submit'}, 'Submit a job'))),
    h('div.grid.queues', {}, queues.map(queue =>
      figure(queue.name, `${queue.running} running`, `${queue.queued.toLocaleString()} queued · weight ${queue.weight}`))),
    open.length ? list(world, open) : !plain.length && !sweeps.some(sweep => sweep.state === 'running') && empty('No job is running or queued.'),
    plain.length > 0 && [heading('From plain sbatch and srun'), plainList(plain)],
    shownSweeps.length > 0 && [heading('Sweeps'), h('div.grid.wide', {}, shownSweeps.map(sweep => sweepCard(world, sweep)))],
    ended.length > 0 && [heading('Ended'), list(world, ended)],
  ];
}

function list(world, jobs) {
  return h('ol.card.list', {}, jobs.map(job => h('li.job', {'data-key': job.id},
    h('a', {href: `#/job/${job.id}`}, `Job ${job.id}`),
    statePill(job.state),
    h('div.what', {},
      h('p', {}, job.description || (job.command ? h('code', {}, job.command.slice(0, 120)) : '–')),
      h('p.soft', {}, [job.user, job.queue, count(job.tasks, 'task'), job.nodes, timeOf(job) || `since ${moment(job.submitted)}`, job.exit > 0 && `exit ${job.exit}`]
        .filter(Boolean).join(' · ')),
      isOpen(job) && job.reason && h('p.soft', {}, job.reason)),
    h('span.end', {}, cancelButton(world, job)))));
}

function plainList(jobs) {
  const shown = ORDER.flatMap(state => jobs.filter(job => job.state === state)).slice(0, SHOWN);
  return h('ol.card.list', {'data-key': 'plain'}, shown.map(job => h('li.job', {'data-key': job.id},
    h('span', {}, `Slurm ${job.id}`),
    statePill(job.state),
    h('div.what', {},
      h('p', {}, [job.user, count(job.cores, 'core'), job.nodes].filter(Boolean).join(' · ')),
      job.reason && h('p.soft', {}, job.reason)))));
}

function sweepCard(world, sweep) {
  const running = sweep.state === 'running';
  const cancel = {
    label: 'Cancel', action: 'cancel-sweep', body: {id: sweep.id}, about: `sweep ${sweep.id}`,
    allowed: isMine(world, sweep), question: `End sweep ${sweep.id}? It can be resumed.`,
  };
  return h(`section.card.stack.${TONES[sweep.state] ?? 'idle'}`, {'data-key': sweep.id},
    h('div.bar', {}, h('h3', {}, `Sweep ${sweep.id}`), statePill(sweep.state), h('span.end', {}, running && change(world, cancel))),
    h('p', {}, sweep.description || sweep.plan.split('/').pop()),
    meter(100 * (sweep.done + sweep.failed) / sweep.jobs),
    h('p.soft', {}, [`${sweep.done.toLocaleString()} of ${sweep.jobs.toLocaleString()} done`, sweep.failed > 0 && `${sweep.failed} failed`,
      running && sweep.secondsLeft != null && `${span(sweep.secondsLeft)} left`, sweep.user, sweep.queue].filter(Boolean).join(' · ')),
    sweep.reason && h('p.soft', {}, sweep.reason));
}
