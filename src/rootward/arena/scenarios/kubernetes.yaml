apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: viewer}
rules:
  - apiGroups: ["", apps, batch, networking.k8s.io, discovery.k8s.io, events.k8s.io, autoscaling, policy]
    verbs: [get, list, watch]
    # Named, since "*" would take in secrets, and the proxies to nodes and pods.
    resources: [nodes, namespaces, pods, pods/log, services, endpoints, endpointslices, configmaps, events, deployments,
      replicasets, daemonsets, statefulsets, replicationcontrollers, jobs, cronjobs, networkpolicies, ingresses,
      ingressclasses, horizontalpodautoscalers, poddisruptionbudgets, resourcequotas, limitranges]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: viewer}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: viewer}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: viewer}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: coredns, namespace: kube-system}
data:
  Corefile: |
    .:53 {
      errors
      ready
      loop
      forward . 192.0.2.53
      kubernetes cluster.local {
        kubeconfig /etc/kubernetes/config lab
      }
    }
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: coredns, namespace: kube-system}
spec:
  replicas: 1
  selector: {matchLabels: {app: coredns}}
  template:
    metadata: {labels: {app: coredns}}
    spec:
      containers:
        - name: coredns
          image: coredns
          command: [coredns, -conf, /etc/coredns/Corefile]
          readinessProbe: {httpGet: {path: /ready, port: 8181}}
          volumeMounts: [{name: config, mountPath: /etc/coredns}]
      volumes: [{name: config, configMap: {name: coredns}}]
---
apiVersion: v1
kind: Service
metadata: {name: kube-dns, namespace: kube-system}
spec:
  clusterIP: 10.96.0.10
  selector: {app: coredns}
  ports: [{name: dns, port: 53, protocol: UDP}, {name: dns-tcp, port: 53, protocol: TCP}]
