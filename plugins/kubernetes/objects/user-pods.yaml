# Users' pods must meet the standard 'restricted', and run under their namespace's UID, which no account has.
# Under their own UID, a user on the node could enter the pod through /proc, and open a device file from its image.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: scmt-user-pods}
spec:
  matchConstraints:
    namespaceSelector: {matchLabels: {scmt/user: "true"}}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods, pods/ephemeralcontainers]}]
  variables:
    - {name: uid, expression: 'int(namespaceObject.metadata.labels["scmt/uid"])'}
  validations:
    - message: A user's pod runs under the UID that SCMT gives it. Leave runAsUser out.
      expression: >-
        object.spec.?securityContext.?runAsUser.orValue(0) == variables.uid
        && object.spec.containers.all(c, c.?securityContext.?runAsUser.orValue(variables.uid) == variables.uid)
        && object.spec.?initContainers.orValue([]).all(c, c.?securityContext.?runAsUser.orValue(variables.uid) == variables.uid)
        && object.spec.?ephemeralContainers.orValue([]).all(c, c.?securityContext.?runAsUser.orValue(variables.uid) == variables.uid)
    - message: A user's pod cannot push other pods away. Leave priorityClassName out.
      expression: '!object.spec.?priorityClassName.orValue("").startsWith("system-")'
    - message: A user's pod must leave a drained node. Use nodeSelector instead of nodeName, and give each toleration a key of Kubernetes' own.
      expression: >-
        (request.operation != "CREATE" || object.spec.?nodeName.orValue("") == "")
        && object.spec.?tolerations.orValue([]).all(t, !(t.?key.orValue("") in ["", "scmt/not-a-member"]))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: scmt-user-pods}
spec: {policyName: scmt-user-pods, validationActions: [Deny]}
---
# Fills in what those rules ask for, so that a plain manifest works. What the user has written stays, and may be refused.
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: scmt-user-pods}
spec:
  reinvocationPolicy: Never
  matchConstraints:
    namespaceSelector: {matchLabels: {scmt/user: "true"}}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  variables:
    - {name: uid, expression: 'int(namespaceObject.metadata.labels["scmt/uid"])'}
    - name: containers # pairs of a path and a container
      expression: >-
        object.spec.containers.transformList(i, c, [dyn("/spec/containers/" + string(i)), dyn(c)])
        + object.spec.?initContainers.orValue([]).transformList(i, c, [dyn("/spec/initContainers/" + string(i)), dyn(c)])
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: >-
          (has(object.spec.securityContext.runAsUser) ? [] : [JSONPatch{op: "add", path: "/spec/securityContext/runAsUser", value: variables.uid}])
          + (has(object.spec.securityContext.runAsNonRoot) ? [] : [JSONPatch{op: "add", path: "/spec/securityContext/runAsNonRoot", value: true}])
          + (has(object.spec.securityContext.seccompProfile) ? []
            : [JSONPatch{op: "add", path: "/spec/securityContext/seccompProfile", value: {"type": "RuntimeDefault"}}])
    - patchType: JSONPatch
      jsonPatch:
        expression: >-
          variables.containers.filter(c, !has(c[1].securityContext))
            .map(c, JSONPatch{op: "add", path: string(c[0]) + "/securityContext", value: {}})
          + variables.containers.filter(c, !c[1].?securityContext.?allowPrivilegeEscalation.hasValue())
            .map(c, JSONPatch{op: "add", path: string(c[0]) + "/securityContext/allowPrivilegeEscalation", value: false})
          + variables.containers.filter(c, !c[1].?securityContext.?capabilities.hasValue())
            .map(c, JSONPatch{op: "add", path: string(c[0]) + "/securityContext/capabilities", value: {"drop": ["ALL"]}})
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: scmt-user-pods}
spec: {policyName: scmt-user-pods}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: scmt-network-policies}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [networking.k8s.io], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [networkpolicies]}]
  validations: [{expression: "false", message: This cluster enforces no network policy. Give the service a password instead.}]
---
# Only a warning, because many Helm charts bring a policy.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: scmt-network-policies}
spec: {policyName: scmt-network-policies, validationActions: [Warn]}
---
# Holds the users' accounts and tokens, out of their own reach.
apiVersion: v1
kind: Namespace
metadata: {name: scmt-users}
