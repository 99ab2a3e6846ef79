// One job, with its output.
import {get, getBytes, relay} from '../api.js';
import {busyWith} from '../buttons.js';
import {h} from '../dom.js';
import {bytes, exactSpan, moment} from '../format.js';
import {empty, factList, heading, notice, output, title} from '../parts.js';
import {cancelButton, isMine, isOpen, statePill, timeOf} from '../work.js';

/** The name is the job's id, after its cluster and a slash if that is another. */
export async function jobPage(world, name) {
  const [, cluster, id] = name.match(/^(?:(.*)\/)?(.*)$/s);
  const [job] = await (cluster ? relay(cluster, 'jobs', {ids: [Number(id)]}) : get('jobs', {ids: id}));
  return [
    title(`Job ${job.id}`, statePill(job.state), h('span.end', {}, cancelButton(world, job, cluster))),
    job.reason && notice(job.state === 'failed' ? 'bad' : 'busy', job.reason),
    h('section.card.stack', {},
      job.description && h('p', {}, job.description),
      job.command && h('pre', {}, job.command),
      factList('dl.grid', {
        Cluster: cluster, User: job.user, Queue: job.queue, Tasks: job.tasks, Cores: job.cores, Nodes: job.nodes, Submitted: moment(job.submitted), Time: timeOf(job),
        'Time limit': job.timeLimitSeconds > 0 && exactSpan(job.timeLimitSeconds), 'Exit status': job.exit, Folder: job.directory, 'In Slurm': job.slurmId,
      })),
    isMine(world, job) ? await outputSection(world, job, cluster) : [heading('Output'), empty(`Only ${job.user} and admins may read it.`)],
  ];
}

async function outputSection(world, job, cluster) {
  const [latest] = await (cluster ? relay(cluster, 'tail', {id: job.id}) : get('tail', {id: job.id}));
  // Text may be added at the end. Text whose start has moved would shift while being read, so it loads only on request.
  const view = world.memory.state('output', {tail: latest});
  if (!view.tail?.message || view.tail.start === latest.start || view.tail.size > latest.size) view.tail = latest;
  const {message, start, size} = view.tail;
  const download = ({currentTarget}) => busyWith(currentTarget, () => save(job, cluster));
  return [
    heading('Output', h('span.soft', {}, job.output),
      latest.size > 0 && h('button.end', {onclick: download}, `Download all ${bytes(latest.size)}`)),
    message ? h('section.card.stack', {'data-key': 'output'},
      start > 0 && h('p.soft', {'data-key': 'before'}, `The first ${bytes(start)} are not shown. The download has them.`),
      output(message, start),
      latest.size > size && h('div.bar', {},
        h('span.soft', {}, `It has printed ${bytes(latest.size - size)} more.`),
        h('button', {onclick: () => ((view.tail = null), world.refresh())}, 'Show the end')))
      : empty(isOpen(job) ? 'It has printed nothing yet.' : 'It has printed nothing.'),
  ];
}

/** A plain link would lack the login's key, without which nobody's output is given out. */
async function save(job, cluster) {
  const whole = cluster
    ? new Blob((await relay(cluster, 'output', {id: job.id})).map(({data}) => Uint8Array.from(atob(data), letter => letter.charCodeAt(0))))
    : await getBytes('output', {id: job.id});
  const href = URL.createObjectURL(whole);
  h('a', {href, download: `job-${job.id}.out`}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
