blueprint:
  name: voicegame
  description: >-
    "Let's play" or "Lass uns spielen" at any voice speaker starts voicegame there. Afterwards the
    speaker gets its usual assistant back, and the speech cache is cleared.
  domain: automation
  homeassistant:
    min_version: 2026.12.0
  input:
    english:
      name: English assistant
      description: The name of the voice assistant that uses voicegame in English.
      default: voicegame English
      selector:
        text:
    german:
      name: German assistant
      description: The name of the voice assistant that uses voicegame in German.
      default: voicegame Deutsch
      selector:
        text:

mode: parallel
max: 20

triggers:
  - trigger: conversation
    id: english
    command:
      - (let's|lets|let us) play [a game]
  - trigger: conversation
    id: german
    command:
      - (lass|lasst) uns [ein Spiel] spielen
  # A sentence gets its reply only when its run has ended, so the game is a run of its own.
  - trigger: event
    id: host
    event_type: voicegame_wanted
  - trigger: homeassistant
    id: restarted
    event: start

variables:
  english: !input english
  german: !input german
  # For each speaker, its first choice of assistant.
  choosers: >-
    {% set found = namespace(all={}) %}
    {% for speaker in states.assist_satellite if device_id(speaker.entity_id) %}
      {% for choice in device_entities(device_id(speaker.entity_id)) | select('match', 'select[.]') | sort | reverse %}
        {% if english in (state_attr(choice, 'options') or []) or german in (state_attr(choice, 'options') or []) %}
          {% set found.all = dict(found.all, **{speaker.entity_id: choice}) %}
        {% endif %}
      {% endfor %}
    {% endfor %}
    {{ found.all }}

actions:
  - choose:
      - conditions:
          - condition: trigger
            id: [english, german]
        sequence:
          - variables:
              speaker: "{{ trigger.satellite_id or '' }}"
              game: "{{ english if trigger.id == 'english' else german }}"
          - if: "{{ speaker in choosers and game in state_attr(choosers[speaker], 'options') }}"
            then:
              - event: voicegame_wanted
                event_data:
                  speaker: "{{ speaker }}"
                  game: "{{ game }}"
              - set_conversation_response: "{{ 'Gladly!' if trigger.id == 'english' else 'Gern!' }}"
            else:
              - set_conversation_response: >-
                  {{ 'That needs a voice speaker, and a voice assistant named' if trigger.id == 'english'
                     else 'Dazu braucht es einen Lautsprecher, und einen Sprachassistenten namens' }} {{ game }}.

      - conditions:
          - condition: trigger
            id: host
        sequence:
          - variables:
              speaker: "{{ trigger.event.data.speaker }}"
              chooser: "{{ choosers[speaker] }}"
              usual: "{{ 'preferred' if states(chooser) in [english, german] else states(chooser) }}"
          - wait_template: "{{ is_state(speaker, 'idle') }}"
            timeout: 15
          - action: select.select_option
            target:
              entity_id: "{{ chooser }}"
            data:
              option: "{{ trigger.event.data.game }}"
          - action: assist_satellite.start_conversation
            continue_on_error: true
            target:
              entity_id: "{{ speaker }}"
            data:
              start_message: voicegame
              preannounce: false
          # Between two turns, a speaker is idle for a moment.
          - repeat:
              sequence:
                - wait_template: "{{ is_state(speaker, 'idle') }}"
                - wait_template: "{{ not is_state(speaker, 'idle') }}"
                  timeout: 3
              until: "{{ not wait.completed }}"
          - action: tts.clear_cache
          - action: select.select_option
            target:
              entity_id: "{{ chooser }}"
            data:
              option: "{{ usual }}"

      # A restart in mid-game must not leave a speaker with the game.
      - conditions:
          - condition: trigger
            id: restarted
        sequence:
          - delay: 30
          - repeat:
              for_each: "{{ states.assist_satellite | selectattr('state', 'eq', 'idle') | map(attribute='entity_id') | map('device_id') | select | map('device_entities') | sum(start=[]) | select('match', 'select[.]') | select('is_state', [english, german]) | list }}"
              sequence:
                - action: tts.clear_cache
                - action: select.select_option
                  target:
                    entity_id: "{{ repeat.item }}"
                  data:
                    option: preferred
