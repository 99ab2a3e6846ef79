// One job, with the end of its output.
import {get, relay} from '../api.js';
import {h} from '../dom.js';
import {moment, span} from '../format.js';
import {empty, heading, title} from '../parts.js';
import {cancelButton, isMine, statePill, timeOf} from './jobs.js';

/** The name is the job's id, after its cluster and a slash if that is another. */
export async function jobPage(world, name) {
  const [, cluster, id] = name.match(/^(?:(.*)\/)?(.*)$/s);
  const [job] = await (cluster ? relay(cluster, 'jobs', {ids: [Number(id)]}) : get('jobs', {ids: id}));
  const [tail] = isMine(world, job) ? await (cluster ? relay(cluster, 'tail', {id: job.id}) : get('tail', {id})) : [];
  const facts = {
    Cluster: cluster, User: job.user, Queue: job.queue, Tasks: job.tasks, Cores: job.cores, Nodes: job.nodes, Submitted: moment(job.submitted), Time: timeOf(job),
    'Time limit': job.timeLimitSeconds ? span(job.timeLimitSeconds) : null, 'Exit status': job.exit, Folder: job.directory, 'In Slurm': job.slurmId,
  };
  return [
    title(`Job ${job.id}`, statePill(job.state), h('span.end', {}, cancelButton(world, job, cluster))),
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
