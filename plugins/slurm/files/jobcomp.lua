-- Written by SCMT; edits are overwritten. Logs each run's end with scontrol's keys, for scmt usage and for a daemon
-- that was away. Slurm's own log would take users' text, in which a job can pass for another.
local STATES = {
    'RUNNING', 'SUSPENDED', 'COMPLETED', 'CANCELLED', 'FAILED', 'TIMEOUT', 'NODE_FAIL', 'PREEMPTED', 'BOOT_FAIL',
    'DEADLINE', 'OUT_OF_MEMORY',
}

local function time(seconds)
    return os.date('%Y-%m-%dT%H:%M:%S%z', seconds)
end

function slurm_jobcomp_log_record(job)
    local log = io.open('/var/log/slurm/ended-jobs.log', 'a')
    if not log then return slurm.ERROR end
    log:write(string.format(
        'JobId=%d UserId=(%d) Name=%s JobState=%s SubmitTime=%s StartTime=%s EndTime=%s NodeList=%s ProcCnt=%d ExitCode=%d:%d\n',
        job.job_id, job.user_id, (job.name or ''):match('^scmt%-%l+%-%d+$') or 'plain',
        STATES[job.job_state % 256] or 'REQUEUED', time(job.submit_time), time(job.start_time), time(job.end_time),
        job.nodes or '(null)', job.total_cpus, math.floor(job.exit_code / 256) % 256, job.exit_code % 128))
    log:close()
    return slurm.SUCCESS
end
