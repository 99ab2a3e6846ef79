// One sweep, with its failed jobs.
import {get, getSlowly, Refusal} from '../api.js';
import {h} from '../dom.js';
import {moment} from '../format.js';
import {empty, factList, heading, notice, output, title} from '../parts.js';
import {isMine, statePill, sweepButton, sweepProgress, toneOf} from '../work.js';

const FAILURES_ON_PAGE = 20;
/** Each request starts a program on the master. */
const LOOK_AGAIN = 30000;

export async function sweepPage(world, id) {
  const [sweep] = await get('sweep', {id});
  const running = sweep.state === 'running';
  return [
    title(`Sweep ${sweep.id}`, statePill(sweep.state), h('span.end', {}, sweepButton(world, sweep))),
    sweep.reason && notice(toneOf(sweep.state), sweep.reason),
    h(`section.card.stack.${toneOf(sweep.state)}`, {},
      sweep.description && h('p', {}, sweep.description),
      sweepProgress(sweep),
      factList('dl.grid.wide', {
        Plan: sweep.plan,
        Folder: sweep.folder,
        Started: moment(sweep.started),
        Results: ['done', 'failed'].includes(sweep.state) && 'results.csv, in the folder',
      }),
      !running && sweep.state !== 'done' && h('p.soft', {},
        'Resume runs the failed and unfinished jobs, by the plan as it was at the start. In a terminal, as ', sweep.user, ': ',
        h('code', {}, `scmt sweep resume ${sweep.id}`))),
    sweep.failed > 0 && [
      heading('Failed jobs'),
      isMine(world, sweep) ? await failures(world, sweep, running) : empty(`Only ${sweep.user} and admins may read them.`),
    ],
  ];
}

async function failures(world, sweep, running) {
  // The job after which each page so far began.
  const view = world.memory.state('failures', {starts: [0], refused: false});
  const {starts} = view;
  const query = {id: sweep.id, after: starts.at(-1)};
  const jobs = await world.memory.keep('failures', () => getSlowly('sweep-failures', query).catch(fault => {
    if (fault instanceof Refusal) return fault;
    throw fault;
  }), {query: [query, running || sweep.failed], maxAge: running || view.refused ? LOOK_AGAIN : Infinity});
  view.refused = jobs instanceof Refusal;
  if (view.refused) return empty(jobs.message);
  const more = jobs.length === FAILURES_ON_PAGE && (starts.length * FAILURES_ON_PAGE < sweep.failed);
  const turn = (label, possible, move) => h('button', {disabled: !possible && '', onclick: () => (move(), world.refresh())}, label);
  return [
    jobs.length ? jobs.map(failedJob) : empty('Their files are no longer in the sweep’s folder.'),
    (more || starts.length > 1) && h('div.bar', {'data-key': 'pager'},
      turn('Previous', starts.length > 1, () => starts.length > 1 && starts.pop()),
      turn('Next', more, () => starts.at(-1) === query.after && starts.push(jobs.at(-1).job))),
  ];
}

const failedJob = job => h('section.card.notice.stack.bad', {'data-key': `job ${job.job}`},
  h('div.bar', {}, h('h3', {}, `Job ${job.job}`), job.parameters.map(parameter => h('code', {}, parameter))),
  h('pre', {}, job.reason),
  job.output && output(job.output),
  h('p.soft', {}, job.folder));
