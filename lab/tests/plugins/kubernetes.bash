# shellcheck shell=bash disable=SC2016,SC2034
# What the Kubernetes tests share.

image=mirror.lab:5000/web:1

# kubernetes_lab N: a cluster of N boards, and a mirror that has the archives and the image.
kubernetes_lab() {
    local archives=${SCMT_LAB_DIR:-/var/cache/scmt-lab}/kubernetes
    [[ -e /sys/fs/cgroup/memory/tasks ]] || skip 'a kubelet in the lab needs a machine with cgroup v1'
    [[ -d $archives ]] || command -v micromamba || skip 'the binaries come from conda-forge, through micromamba'
    LAB_BOARD=container-host fresh_cluster "$1"
    [[ -d $archives ]] || "$LAB/kubernetes-archive" "$archives"
    lab serve "$archives"
    sha256sum "$archives"/*gz | cut -d ' ' -f 1 | xargs >"$BATS_FILE_TMPDIR/checksums"
    start_registry
    publish_image web
}

# install_kubernetes OPTION...: from the mirror's archives.
install_kubernetes() {
    scmt install-plugin kubernetes --set archive=http://mirror.lab/files/kubernetes --set coredns-version=1.8.4 \
        --set "checksums=$(<"$BATS_FILE_TMPDIR/checksums")" --set 'registries=docker.io registry.k8s.io ghcr.io http://mirror.lab:5000' "$@"
}

start_registry() {
    on mirror sh -c 'echo 127.0.0.1 mirror.lab >>/etc/hosts'
    install_on mirror docker-registry busybox-static
    put mirror /etc/docker/registry/config.yml <<<'{version: 0.1, http: {addr: ":5000"}, storage: {filesystem: {rootdirectory: /var/lib/docker-registry}}}'
    on mirror systemctl restart docker-registry
    on mirror sh -c 'mkdir -p image/bin && install -d -m 1777 image/tmp && cp /bin/busybox image/bin/ &&
        chroot image /bin/busybox --install -s /bin && tar -c -C image bin tmp' >"$BATS_FILE_TMPDIR/layer"
    eventually 10 lab beside mirror curl --fail --silent http://127.0.0.1:5000/v2/
}

# publish_image NAME: BusyBox, as a web server that answers with its pod's name.
publish_image() {
    local registry=http://127.0.0.1:5000/v2/$1 work=$BATS_FILE_TMPDIR layer config
    layer=$(push_blob "$work/layer")
    jq --argjson layer "$layer" --arg name "$1" --null-input '{os: "linux", architecture: "amd64", rootfs: {type: "layers", diff_ids: [$layer.digest]},
        config: {Env: ["PATH=/bin", "IMAGE=\($name)"], Cmd: ["sh", "-c", "hostname >/tmp/index.html; httpd -f -h /tmp & trap \"sleep 2; exit\" TERM; wait"]}}' >"$work/config"
    config=$(push_blob "$work/config")
    jq --argjson layer "$layer" --argjson config "$config" --null-input '"application/vnd.oci.image" as $oci | {schemaVersion: 2,
        config: ($config + {mediaType: "\($oci).config.v1+json"}), layers: [$layer + {mediaType: "\($oci).layer.v1.tar"}]}' |
        lab beside mirror curl --fail --silent --request PUT --header 'Content-Type: application/vnd.oci.image.manifest.v1+json' \
            --data-binary @- "$registry/manifests/1"
}

# push_blob FILE: prints its digest and its size.
push_blob() {
    local sum place
    read -r sum _ < <(sha256sum "$1")
    place=$(lab beside mirror curl --fail --silent --request POST --write-out '%header{location}' "$registry/blobs/uploads/")
    lab beside mirror curl --fail --silent --upload-file "$1" "$place&digest=sha256:$sum"
    echo "{\"digest\": \"sha256:$sum\", \"size\": $(stat -c %s "$1")}"
}

kubectl() {
    on master kubectl "$@"
}

# nodes_are NODE...: Kubernetes has just these, and each is Ready.
nodes_are() {
    [[ $(kubectl get nodes --no-headers | awk '{ print $2 == "Ready" ? $1 : "not-ready" }' | xargs) == "$*" ]]
}

# Prints the node of each ready pod of the Deployment web.
web_nodes() {
    kubectl get pods --selector app=web --output json |
        jq -r '.items[] | select(.metadata.deletionTimestamp == null and any(.status.conditions[]; .type == "Ready" and .status == "True")).spec.nodeName' | sort
}

# web_runs COUNT [NODE]: that many replicas are ready, and none of them on the node.
web_runs() {
    local nodes
    nodes=$(web_nodes)
    [[ $(wc -w <<<"$nodes") == "$1" && $nodes != *"${2:-none}"* ]]
}

# answers COUNT REQUEST WHERE...: thirty requests all pass, and reach that many pods.
answers() {
    local said
    said=$("${@:3}" sh -c 'for _ in $(seq 30); do timeout 2 $0 || echo lost; done' "$2" | sort -u)
    echo "$said"
    [[ $said && $said != *lost* && $(wc -l <<<"$said") == "$1" ]]
}

# inside_answers COUNT: asked by its name, from the pod client.
inside_answers() {
    answers "$1" 'wget -q -O - http://web:8000' kubectl exec client --
}

# master_answers COUNT
master_answers() {
    answers "$1" 'curl --silent 10.46.1.1:8000' on master
}

# run_pod NAME NODE [SPEC]: one that stays on that node. SPEC is merged into its spec.
run_pod() {
    kubectl run "$1" --image "$image" --override-type strategic --overrides "{\"spec\": {\"nodeName\": \"$2\"${3:+, $3}}}"
    kubectl wait --for condition=Ready "pod/$1" --timeout 90s
}

# memory_of HOST: the proportional set size of the plugin's processes, and the part of it that is no file, in MiB.
memory_of() {
    on "$1" bash -c 'for pid in $(grep -ls /scmt-kube /proc/[0-9]*/cgroup); do cat "${pid%/*}/smaps_rollup"; done 2>/dev/null' |
        awk '$1 == "Pss:" { all += $2 } $1 == "Pss_Anon:" { own += $2 } END { printf "%d MiB, %d without files\n", all / 1024, own / 1024 }'
}

# traces_on HOST: prints each process, mount, link, route, rule and unit of Kubernetes.
traces_on() {
    on "$1" bash -c '{ ps -e -o comm; findmnt -rn -o TARGET | grep -vx /var/lib/scmt-kubernetes; ip -o link; ip route; nft list ruleset;
        iptables-save; ip6tables-save; ls -d /etc/systemd/system/* /{opt,etc,run}/scmt* /usr/local/bin/*; } 2>/dev/null' |
        grep -iE 'kube|^containerd|^etcd|coredns|docker-registry|httpd|catatonit|veth|10\.244\.|CNI-'
}
