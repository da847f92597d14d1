format: 1
description: The sentences of a report that belong to no one type. A pack of your own may reword any of them.

messages:
  # A root, and when it began
  at: '{statement} at {time} UTC'
  at_about: '{statement} at about {time} UTC'
  from_about: '{statement}, from about {time} UTC'
  since: '{statement}, since {time} UTC'
  since_at_latest: '{statement}, since {time} UTC or earlier'
  inferred: '{statement}, going by its effects'
  quoted: '{statement}: "{message}"'
  by_words: '{statement}, going by the words "{message}"'
  planned: 'This was planned: {work}.'
  planned_beyond: 'Work was planned ({work}), but the damage went beyond it, to {devices}.'
  planned_overran: 'Work was planned ({work}), but this lasted past its end at {end} UTC.'
  planned_no_impact: 'Work was planned ({work}), but its notice promised no impact.'
  recovered: It recovered.
  recovered_after: It recovered after {time}.
  more_roots: There {roots}.
  more_incidents: There {roots}, in {incidents} incidents.
  by_model: This rests on a model's answers.
  may_be_planned: '{device} had been put into maintenance, so this may be planned.'
  links_at_once: '{links} links of {device} dropped at once, so they likely share a cause that no record shows.'
  timing_alone: 'Only timing ties it to what followed: a fault on the path would look the same.'

  # Why a root is not a cause
  no_device: its alert names no device
  unlisted_port: the topology does not list this port, and nothing followed from it
  symptom: it is a symptom, and nothing in the evidence says what caused it
  one_sided_symptom: it is a symptom that only one side reports, and nothing says what caused it
  seen_alive: '{device} went on logging'
  no_sign: '{devices} showed no sign of it'
  no_effects: nothing followed from it
  unconfirmed: it was read from the words of a message, and nothing followed from it
  degraded_only: it is a warning, and nothing is known to have suffered
  not_asked_about: it does not explain the symptom that was asked about
  searched_in_part: the deadline came before its causes were searched for in full
  explained_otherwise: a cause with better evidence explains the symptoms
  weak_evidence: the evidence is too weak
  beside_a_proven_fault: a proven fault upsets the same traffic, and may be behind this too
  tie: another device fits the evidence as well
  fits_no_better: the evidence fits it no better

  # Why there is no verdict
  deadline: The deadline came before the causal graph was complete. What follows is partial.
  cause_elsewhere: 'Its cause is not in the evidence: look at {devices}.'
  more_symptoms: '{checks} failed.'
  cause_not_shown: The evidence does not show why.
  only_unlisted_ports: >-
    No link in the topology is reported down. {number} that it does not list went down ({ports}), as when a computer
    is switched off.
  warnings_together: >-
    No fault was reported, but warnings came together on {devices}: {warnings}. "{fault}" would explain them: look at
    {device}.
  incomplete_input: No fault was found, but {gap}.
  severe_messages: >-
    No known fault was found, but {devices} logged severe messages that are not recognized, first "{message}".
  no_records: No fault was found, but there were no records to look at.
  unrecognized_records: 'No fault was found, but {records} not understood: {device} logged {message} at {source}.'
  unread_lines: No fault was found, but {lines} could not be read, first at {source}.
  recovery_alone: No fault was found, but {source} is the end of an alert whose start is not in the input.
  debug_output: No known fault was found, but most of what debug prints is not interpreted.
  all_unrecognized: No fault was found, but none of the messages is recognized.

  # Healthy
  no_fault_in_records: No fault was found in {records}.
  harmless_warnings: '{warnings} led to no fault.'

  # Blind spots
  not_logged: '{device} logged nothing about it, and no alert reports it: "{type}" is inferred from its effects.'
  no_logs: '{device} has no logs in the input, and no alert reports it: "{type}" is inferred from its effects.'
  cause_not_reported: "{statement}, but no record says why. The cause's own alert is missing."
  far_end_not_logged: '{device} has no logs in the input, so its end could not be examined.'
  inferred_step: 'No record says "{statement}"; that step is inferred.'
  read_by_words: 'No signature knows the message of {device}: "{type}" is read from its words, and may be wrong.'
  severe_message_before: Just before, {device} logged something severe that is not recognized. It may be the cause.
  unnamed_peers: >-
    {number} could not be matched to a device ({peers}). A device table with addresses or AS numbers would name them.
  no_topology: >-
    There is no topology. Without one, the two ends of a link may be shown as two faults, and a device that went
    silent may be missed.
  inferred_topology: >-
    There is no topology. {links} inferred from the evidence. Without one, the two ends of a link may be shown as two
    faults, and a device that went silent may be missed.
  evidence_incomplete: 'The evidence is incomplete: {gap}.'

  # Next steps
  run_commands: 'On {device}, run: {commands}'
  type_commands: 'On {device}: {commands}'
  look_for_shared: 'Look for what those links share: a card of {device}, a duct or patch panel.'
  look_for_shared_power: >-
    Look for what those links share: a card of {device}, a duct or patch panel, or the power of {devices}.
  call_provider: Open a ticket with {provider} for circuit {circuit}.
  add_link: If one of these ports matters, add its link to the topology.
  check_power: 'Check that {device} has power: it has no other link and no logs, so it may be down.'
  add_logs: Add the logs of {devices}, and run again.
  read_message: 'Read {source}: {device} logged {message}, which is not recognized.'
  describe_messages: Describe such messages in a pack of your own, or teach them with 'rootward learn'.

  # Notes and warnings
  usual_alerts: '{alerts} at levels that are usual for this site'
  sample_listed: the input is large, so the report lists a sample of its records; all were used
