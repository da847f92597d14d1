format: 1
description: What a change loses, and the sentences of a report on changes.

variants:
  - {of: logical_interface_down, id: no_longer_up, says: '{device} {port} is gone or no longer comes up'}
  - {of: address_missing, id: removed, says: '{device} {port} no longer has an address'}
  - {of: address_missing, id: gateway_removed, says: 'No router answers for the gateway address {address} of {device} {port} any more'}
  - {of: vlan_partitioned, id: no_longer_carried, says: '{device} {port} no longer carries VLAN {vlan}'}
  - {of: vlan_partitioned, id: left_its_vni, says: 'VLAN {vlan} of {device} is no longer in VNI {vni}, which other leaves have'}
  - {of: bgp_session_down, id: no_longer_forms, says: 'The BGP session between {where} no longer forms'}
  - {of: bgp_session_down, id: family_lost, says: 'The BGP session between {where} no longer carries {family}'}
  - of: bgp_session_down
    id: outside_peer
    says: '{device} has dropped its BGP session with {address}, or changed its AS, address or password at this end alone'
  - {of: ospf_neighbor_down, id: no_longer_forms, says: 'The OSPF adjacency between {where} no longer carries routes'}
  - {of: isis_adjacency_down, id: no_longer_forms, says: 'The IS-IS adjacency between {where} no longer carries routes'}
  - {of: routing_neighbor_down, id: no_longer_forms, says: 'The adjacency between {where} no longer carries routes'}
  - {of: tunnel_down, id: no_longer_forms, says: 'The tunnel between {where} no longer forms'}
  - {of: fhrp_split, id: no_longer_forms, says: '{device} {port} and {peer} no longer back each other up as the gateway'}
  - {of: mlag_peer_down, id: no_longer_forms, says: '{device} and {peer} are no longer MLAG peers'}
  - {of: ospf_neighbor_down, id: unseen_neighbour, says: &unseen '{device} {port} no longer speaks to any router that is there and is not in the files'}
  - {of: isis_adjacency_down, id: unseen_neighbour, says: *unseen}
  - {of: routing_neighbor_down, id: unseen_neighbour, says: *unseen}
  - {of: link_settings_mismatch, id: no_longer_agree, says: '{device} and {peer} no longer agree: {setting}'}
  - {of: route_missing, id: no_longer_reached, says: '{prefix} is no longer reached from {routers}'}
  - {of: route_missing, id: no_longer_announced, says: '{device} no longer announces {prefix} to {address}'}
  - {of: redundancy_lost, id: path_filtered, says: '{device} no longer hears {prefix} from {peer}, and has one path fewer'}
  - {of: redundancy_lost, id: origin_gone, says: '{prefix} has one origin or static route fewer, that of {device}'}
  - {of: ping_failed, id: now_denied, says: '{device} now drops pings between {source} and {address}'}
  - {of: connection_failed, id: now_denied, says: '{device} now drops {service} from {source} to {address}'}
  - {of: intent_violated, id: must_pass, says: '{source} must reach {destination} ({service}), and {device} drops that ({place})'}
  - {of: intent_violated, id: must_not_pass, says: '{source} must not reach {destination} ({service}), and does ({place})'}
  - {of: intent_violated, id: not_traced, says: 'The files do not show whether {source} reaches {destination} ({service}, {place})'}

  # What cannot be worked out
  - {of: config_change, id: not_judged, says: 'what depends on the {setting} on {device} is not in the files or the model'}
  - {of: config_change, id: undefined, says: '{device} now refers to the {kind} {name}, which it does not define'}
  - {of: config_change, id: narrower_filter, says: 'the filter of {device} ({filter}) lets less through, and not every such flow was traced'}
  - {of: config_change, id: narrower_policy, says: '{device} may now refuse or mark routes {direction} {address}, such as {prefix}'}
  - {of: config_change, id: policy_not_judged, says: 'whether {device} passes {prefix} turns on "{line}", which is not modelled'}
  - {of: config_change, id: unseen_next_hop, says: '{device} now sends {prefix} to a next hop that is not in the files'}
  - {of: config_change, id: too_many_routes, says: 'only {compared} of {prefixes} that {device} may touch were compared'}

messages:
  change_made: '{devices} was changed{who}{what}.'
  change_pushed: One change was pushed to {devices}{who}{what}.
  change_by: ' by {user}'
  change_last_by: ', last by {user},'
  change_from: ' from {source}'
  change_at: ' at {time} UTC'
  change_seen_at: ' by {time} UTC'
  change_made_by: The change was made {who}.
  change_waited: 'It did no harm for {time}, until its trigger: {trigger}.'
  change_triggered: 'It does harm only with its trigger: {trigger}.'
  edit_added: '{new} was added'
  edit_entered: '{new} was entered'
  edit_removed: '{old} was removed'
  edit_replaced: '{old} became {new}'
  edit_moved: '{new} was moved'
  edit_under: '{edit} under {heading}'
  take_back: Take back the guilty lines on {devices}, unless the loss is meant.
  change_undone: These lines take back the guilty ones. In the model they give the earlier settings.

  # Cleared
  change_is_empty: It changed no setting.
  change_is_inert: None of its lines can touch traffic.
  change_loses_nothing: It loses no adjacency, route, VLAN or flow.
  change_is_meant: It loses only what the intent lists.
  change_cannot_reach: What it touches cannot reach the symptoms.
  change_came_later: It came after the symptoms.
  change_cleared: The change to {devices} is cleared.
  changes_cleared: The changes to {devices} are cleared.
  other_change_cleared: Another change, to {devices}, is cleared.
  other_changes_cleared: The other changes, to {devices}, are cleared.

  # Suspects
  change_not_shown: What it changed is not in the evidence.
  change_needs_config: What "{line}" does depends on the earlier configuration of {device}, which was not given whole.
  change_not_understood: The effect of "{line}" is not modelled.
  change_on_the_way: The failing traffic depends on it, but on another change as well.
  change_loses: 'In the model: {loss}.'
  change_may_lose: 'It is not shown to be safe: {loss}.'
  change_in_doubt: Change {change} is not shown to be safe.
  more_changes_in_doubt: The same holds for {changes}.
  intent_not_traced: 'The files do not show whether {source} reaches {destination} ({service}, {place}).'
  devices_absent: Only the baseline has {devices}. If that is a removal, its effect is not judged; if not, give every configuration.
  give_baseline: Give the configuration of {device} from before the change, with --baseline.
  review_change: 'Review what is not shown to be safe, and list each such line in a file for --intent: `meant_losses: [{example}]`'
  if_meant: 'If that is meant, say so in a file for --intent: `meant_losses: [{entries}]`'

  # Healthy
  nothing_changed: No setting differs from the baseline.
  changes_lose_nothing: Every changed line is understood, and nothing is lost ({lines} on {devices}).
  changes_lose_what_is_meant: Every changed line is understood, and only what is meant is lost ({lines} on {devices}).
  intent_holds: The intent holds for its {flows}.
