# shellcheck shell=bash
# The addresses of the DataNodes that HDFS must not count on. The NameNode reads the list, and each node writes its own line.

leaving_list=/cluster/home/hduser/.scmt-leaving

# edit_leaving_list COMMAND...: which gets the list as its last argument. Nodes may leave at the same time.
edit_leaving_list() {
    as_user hduser flock "$leaving_list.lock" "$@" "$leaving_list"
    hdfs dfsadmin -refreshNodes
}
