format: 1
description: What the checks of time series say.

variants:
  # Ports
  - {of: link_packet_corruption, id: errors_in, says: '{where} corrupted frames: {device} counted errors in {share}'}
  - {of: link_packet_corruption, id: errors_out, says: '{where} corrupted frames: {device} failed to send {share}'}
  - {of: link_congestion, id: full_out, says: '{where} was full: {device} sent at {level} of its speed'}
  - {of: link_congestion, id: full_in, says: '{where} was full: {device} received at {level} of its speed'}
  - {of: link_congestion, id: discards_out, says: '{where} was congested: {device} discarded {share} on the way out'}
  - {of: packet_drops, id: discards_in, says: '{device} {port} discarded {share} on the way in'}

  # Silent loss and delay
  - of: link_packet_loss
    id: between_ends
    says: '{where} lost frames: {level} of what {device} sent did not reach {far}'
    reported_as: silent_egress_packet_loss
  - of: device_packet_loss
    id: in_and_out
    says: '{device} dropped traffic: {level} of what entered it did not leave'
  - of: link_packet_loss
    id: by_probes
    says: '{where} lost probes: it best explains why {failing} of {probes} fail'
    reported_as: silent_egress_packet_loss
  - of: device_packet_loss
    id: by_probes
    says: '{device} lost probes: it best explains why {failing} of {probes} fail'
  - of: link_delay
    id: by_probes
    says: '{where} delayed probes: it best explains why {failing} of {probes} are slow'
    reported_as: link_latency
  - {of: device_delay, id: by_probes, says: '{device} delayed probes: it best explains why {failing} of {probes} are slow'}
  - {of: packet_loss, id: probed_pair, says: 'Probes from {device} to {peer} were lost ({level})'}
  - {of: packet_loss, id: probed, says: 'Probes to {device} were lost ({level})'}
  - {of: path_delay, id: probed_pair, says: 'Probes from {device} to {peer} were slow ({level})'}
  - {of: path_delay, id: probed, says: 'Probes to {device} were slow ({level})'}

  # Traffic
  - {of: traffic_stopped, id: was_steady, says: '{where} fell idle: it carried {level}, against {usual} before'}
  - {of: traffic_moved, id: to_others, says: '{where} fell idle, and {device} moved its {usual} to {others}'}
  - of: group_imbalance
    id: idle_member
    says: '{where} is up but carries nothing, while the rest of its LAG does ({others})'
  - {of: group_imbalance, id: busy_member, says: '{where} is {level} full, with far less on {others}'}

  # Optics
  - of: optical_power_low
    id: rx_under_limit
    says: '{where} had too little light: {device} received {level}, under its limit of {limit}'
  - of: optical_power_low
    id: tx_under_limit
    says: 'The optic in {device} {port} was weak: it sent {level}, under its limit of {limit}'
  - {of: optical_power_low, id: rx_declining, says: '{where} was losing light: at {device} it fell from {before} to {level}'}
  - {of: optical_power_low, id: tx_declining, says: 'The optic in {device} {port} was fading, from {before} to {level}'}

  # Routes
  - {of: prefixes_lost, id: counted, says: 'The prefixes that {device} takes from {peer} fell from {usual} to {level}'}
  - {of: routes_lost, id: counted, says: 'The routes of {device} fell from {usual} to {level}'}

  # Devices
  - {of: content_damaged, id: counted, says: '{device} got damaged {part} packets, or had no room for them ({level})'}
  - {of: cpu_high, id: measured, says: 'The CPU of {device} was {level} busy'}
  - {of: memory_low, id: measured, says: '{device} ran low on memory, with {level} in use'}
  - {of: memory_low, id: climbing, says: 'The memory that {device} uses kept growing, from {before} to {level}'}
  - {of: temperature_high, id: over_limit, says: '{device} ran hot: {level}, over its limit of {limit}'}
  - {of: temperature_high, id: rising, says: '{device} heated up, from {before} to {level}'}
  - {of: temperature_high, id: unlike_peers, says: '{device} is far hotter than devices like it, at {level}'}

messages:
  series_window: '{thing}: {title} {level} for {samples}; before, {usual} ({names})'
  series_window_with_no_past: '{thing}: {title} {level} for {samples}, from the first ({names})'
  no_fault_in_series: No fault was found in {series}.

  # Why there is no verdict
  no_samples: No fault was found, but no series has a sample in the time that was asked about.
  too_few_samples: No fault was found, but no series has the {fewest} samples that it takes to see a change.
  unread_series: 'No fault was found, but {series} not understood: {names}.'
  never_answered: No fault was found, but {devices} answered no poll at all.
  probes_never_answered: No fault was found, but {dead} of {probes} probes were never answered.
  probes_tie: 'Probes suffer between {failing} of {probes}. The fault is {places}: the probes cannot tell which.'
  not_polled: No fault was found, but the polling of {devices} broke off.
  counters_frozen: No fault was found, but all the counters of {devices} stopped changing.

  # Blind spots
  unread_series_spot: '{series} not understood: {names}. A pack can name them.'
  never_answered_spot: '{devices} answered no poll, from the first to the last.'
  not_polled_spot: The polling of {devices} broke off, and nothing shows that a device went down with it.
  counters_frozen_spot: All the counters of {devices} stopped changing, so their last samples were not judged.
  no_series: The input has no series of {devices}.
  may_be_its_own: Traffic to {device} itself, or out of a port that is not polled, would look the same.
  paths_assumed: The paths of the probes are taken to be those with the fewest hops. Add the configurations.
  no_links_to_compare: No links are known, so the two ends of a link could not be compared. Give --topology.

  # What is plotted
  measure_oper_status: link state
  measure_admin_status: administrative state
  measure_carrier_changes: changes of carrier
  measure_bgp_state: BGP session
  measure_bfd_state: BFD session
  measure_ospf_state: OSPF neighbour
  measure_isis_state: IS-IS adjacency
  measure_fan_state: fan
  measure_power_state: power supply
  measure_reachable: answers to polls
  measure_has_samples: whether it has samples
  measure_uptime: uptime
  measure_crc_errors: CRC errors
  measure_in_errors: input errors
  measure_out_errors: output errors
  measure_in_discards: input discards
  measure_out_discards: output discards
  measure_load_in: input load
  measure_load_out: output load
  measure_traffic_in: traffic in
  measure_traffic_out: traffic out
  measure_lost_on_link: sent, and not received at the far end
  measure_lost_in_device: entered, and did not leave
  measure_rx_power: light received
  measure_tx_power: light sent
  measure_prefixes: prefixes accepted
  measure_transport_errors: packets that were damaged or found no room
  measure_routes: routes
  measure_cpu: CPU in use
  measure_memory: memory in use
  measure_temperature: temperature
  measure_probe_loss: probes lost
  measure_probe_delay: delay of probes
