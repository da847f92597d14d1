format: 1
faults:
  - id: web_port_changed
    about: A web server listens on the wrong port.
    where: {w: web_server, v: visit}
    when: v.server == w.node
    choose: {port: [81, 8080]}
    make: {at: $w.node, edit: /etc/nginx/nginx.conf, replace: listen 80, by: listen $port}
    breaks: {at: $v.node, http: $v.url}
    truth: node/$w.node
