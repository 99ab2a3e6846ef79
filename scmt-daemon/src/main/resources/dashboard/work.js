// Parts that the job and sweep pages share.
import {change} from './buttons.js';
import {h} from './dom.js';
import {span} from './format.js';
import {meter, pill} from './parts.js';

const TONES = {running: 'busy', unknown: 'bad', cancelling: 'busy', done: 'good', failed: 'bad', interrupted: 'bad'};

export const toneOf = state => TONES[state] ?? 'idle';
export const statePill = state => pill(toneOf(state), state);
export const isOpen = job => ['running', 'unknown', 'cancelling', 'queued'].includes(job.state);
export const isMine = (world, work) => world.me.role === 'admin' || work.user === world.me.account;
export const timeOf = job => job.started && span(((job.ended ? new Date(job.ended) : new Date()) - new Date(job.started)) / 1000);

export const cancelButton = (world, job, cluster) => isOpen(job) && job.state !== 'cancelling' && change(world, {
  label: 'Cancel', about: `job ${job.id}`, allowed: isMine(world, job),
  ...(cluster
    ? {action: 'relay', body: {cluster, action: 'cancel', arguments: JSON.stringify({ids: [job.id]})}, done: `${cluster} was told to cancel it.`}
    : {action: 'cancel', body: {ids: [job.id]}}),
  question: job.state !== 'queued' && `End job ${job.id}?`,
});

export function sweepButton(world, sweep) {
  const common = {body: {id: sweep.id}, about: `sweep ${sweep.id}`, allowed: isMine(world, sweep)};
  return sweep.state === 'running'
    ? change(world, {...common, label: 'Cancel', action: 'cancel-sweep', question: `End sweep ${sweep.id}? It can be resumed.`})
    : sweep.state !== 'done' && change(world, {...common, label: 'Resume', action: 'continue-sweep', main: true});
}

export const sweepProgress = sweep => [
  meter(100 * (sweep.done + sweep.failed) / sweep.jobs),
  h('p.soft', {}, [
    `${sweep.done.toLocaleString()} of ${sweep.jobs.toLocaleString()} done`,
    sweep.failed > 0 && h('a', {href: `#/sweep/${sweep.id}`}, `${sweep.failed.toLocaleString()} failed`),
    sweep.running > 0 && `${sweep.running} running`,
    sweep.state === 'running' && sweep.secondsLeft != null && `about ${span(sweep.secondsLeft)} left`,
    sweep.user,
    sweep.queue,
  ].filter(Boolean).flatMap((part, at) => (at ? [' · ', part] : [part]))),
];
