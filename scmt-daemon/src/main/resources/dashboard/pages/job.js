// One job, with the end of its output.
import {get} from '../api.js';
import {h} from '../dom.js';
import {moment} from '../format.js';
import {empty, heading, title} from '../parts.js';
import {cancelButton, isMine, statePill, timeOf} from './jobs.js';

export async function jobPage(world, id) {
  const [job] = await get('jobs', {ids: id});
  const [tail] = isMine(world, job) ? await get('tail', {id}) : [];
  const facts = {
    User: job.user, Queue: job.queue, Tasks: job.tasks, Nodes: job.nodes, Submitted: moment(job.submitted), Time: timeOf(job),
    'Exit status': job.exit, Folder: job.directory, 'In Slurm': job.slurmId,
  };
  return [
    title(`Job ${job.id}`, statePill(job.state), h('span.end', {}, cancelButton(world, job))),
    job.reason && h('p.card.notice.busy', {}, job.reason),
    h('section.card.stack', {},
      job.description && h('p', {}, job.description),
      job.command && h('pre', {}, job.command),
      h('dl.grid', {}, Object.entries(facts).filter(([, value]) => value != null)
        .map(([name, value]) => h('div', {}, h('dt', {}, name), h('dd', {}, String(value)))))),
    heading('Output', h('span.soft', {}, job.output)),
    tail?.message ? h('pre.card', {}, tail.message) : empty(tail ? 'It has printed nothing.' : `Only ${job.user} and admins may read it.`),
  ];
}
