# docs/providers.md explains the fields. providers.yaml in the config folder adds to these.
anthropic:
  base_url: https://api.anthropic.com
  base_url_variable: ANTHROPIC_BASE_URL
  key_variables: [ANTHROPIC_API_KEY, ANTHROPIC_AUTH_TOKEN]
  model: claude-sonnet-5-6
  effort: low
  concurrency: 16
  batches: true

deepseek:
  base_url: https://api.deepseek.com/anthropic
  key_variables: [DEEPSEEK_API_KEY]
  model: deepseek-flash
  effort: low
  takes_temperature: true

glm:
  base_url: https://api.z.ai/api/anthropic
  key_variables: [GLM_API_KEY, ZAI_API_KEY]
  model: glm-5.3
  effort: low
  takes_temperature: true

glm-cn:
  base_url: https://open.bigmodel.cn/api/anthropic
  key_variables: [ZHIPUAI_API_KEY]
  model: glm-5.3
  effort: low
  takes_temperature: true

minimax:
  base_url: https://api.minimax.io/anthropic
  key_variables: [MINIMAX_API_KEY]
  model: MiniMax-M3
  takes_temperature: true

minimax-cn:
  base_url: https://api.minimaxi.com/anthropic
  key_variables: [MINIMAX_CN_API_KEY]
  model: MiniMax-M3
  takes_temperature: true

openai:
  api: openai
  base_url: https://api.openai.com/v1
  base_url_variable: OPENAI_BASE_URL
  key_variables: [OPENAI_API_KEY]

azure:
  api: openai
  base_url: "" # Each customer has their own.
  base_url_variable: AZURE_OPENAI_ENDPOINT
  default_path: /openai/v1
  key_variables: [AZURE_OPENAI_API_KEY]
  limit_name: max_completion_tokens

gemini:
  api: openai
  base_url: https://generativelanguage.googleapis.com/v1beta/openai/
  key_variables: [GEMINI_API_KEY]
  model: gemini-3.8-flash
  effort: low

openrouter:
  api: openai
  base_url: https://openrouter.ai/api/v1
  key_variables: [OPENROUTER_API_KEY]

dashscope:
  api: openai
  base_url: https://dashscope-intl.aliyuncs.com/compatible-mode/v1
  base_url_variable: DASHSCOPE_BASE_URL
  key_variables: [DASHSCOPE_API_KEY]
  model: qwen-plus
  takes_temperature: true

dashscope-cn:
  api: openai
  base_url: https://dashscope.aliyuncs.com/compatible-mode/v1
  base_url_variable: DASHSCOPE_BASE_URL
  key_variables: [DASHSCOPE_API_KEY]
  model: qwen-plus
  takes_temperature: true

ollama:
  base_url: http://localhost:11434
  is_local: true
  context_tokens: 4096
  takes_temperature: true
  concurrency: 1
  chunk_scale: 0.4
  stall_seconds: 300

llama.cpp:
  base_url: http://127.0.0.1:8080
  is_local: true
  model: default # The server answers with the model that it was started with.
  takes_temperature: true
  concurrency: 2
  chunk_scale: 0.4
  stall_seconds: 300

lmstudio:
  api: openai
  base_url: http://localhost:1234/v1
  is_local: true
  default_path: /v1
  takes_temperature: true
  concurrency: 1
  chunk_scale: 0.4
  stall_seconds: 300

vllm:
  api: openai
  base_url: http://localhost:8000/v1
  is_local: true
  default_path: /v1
  takes_temperature: true
  chunk_scale: 0.4
  stall_seconds: 300

# Models that only translate. Each form is the one that its makers publish, since they trained on it.
hy-mt:
  base_url: http://127.0.0.1:8080
  is_local: true
  model: hy-mt
  takes_temperature: true
  concurrency: 2
  stall_seconds: 300
  plain:
    models: [hy-mt, hunyuan-mt]
    user: |-
      {% if context %}
      [Background Information]
      {% for line, translation in context %}
      {{ line }}
      {% endfor %}

      {% endif %}
      {% if terms %}
      Reference the following translations:
      {% for term in terms %}
      {{ term.source }} translates to {{ term.rendering }}
      {% endfor %}

      {% endif %}
      {% if context %}
      Please translate the following text into {{ target.name }}, taking the provided background information into consideration.

      [Source Text]
      {% else %}
      Translate the following text into {{ target.name }}. Note that you should only output the translated result without any additional explanation:

      {% endif %}
      {{ text }}

translategemma:
  base_url: http://localhost:11434
  is_local: true
  model: translategemma
  takes_temperature: true
  concurrency: 1
  stall_seconds: 300
  plain:
    models: [translategemma]
    user: |-
      You are a professional {{ source.name }} ({{ source.tag }}) to {{ target.name }} ({{ target.tag }}) translator. Your goal is to accurately convey the meaning and nuances of the original {{ source.name }} text while adhering to {{ target.name }} grammar, vocabulary, and cultural sensitivities.
      Produce only the {{ target.name }} translation, without any additional explanations or commentary. Please translate the following {{ source.name }} text into {{ target.name }}:


      {{ text }}

sakura:
  base_url: http://127.0.0.1:8080
  is_local: true
  model: sakura
  concurrency: 2
  stall_seconds: 300
  plain:
    models: [sakura-, sakurallm]
    pairs: [ja>zh]
    system: 你是一个轻小说翻译模型，可以流畅通顺地以日本轻小说的风格将日文翻译成简体中文，并联系上下文正确使用人称代词，不擅自添加原文中没有的代词。
    user: |-
      {% if terms %}
      根据以下术语表（可以为空）：
      {% for term in terms %}
      {{ term.source }}->{{ term.rendering }}{{ " #" ~ term.note if term.note }}
      {% endfor %}
      将下面的日文文本根据对应关系和备注翻译成中文：{{ text }}
      {%- else %}
      将下面的日文文本翻译成中文：{{ text }}
      {%- endif %}
    options: '{"temperature": 0.1, "top_p": 0.3}'

qwen-mt:
  api: openai
  base_url: https://dashscope-intl.aliyuncs.com/compatible-mode/v1
  base_url_variable: DASHSCOPE_BASE_URL
  key_variables: [DASHSCOPE_API_KEY]
  model: qwen-mt-flash
  concurrency: 2
  plain:
    models: [qwen-mt]
    user: "{{ text }}"
    options: |-
      {"translation_options": {
        "source_lang": "{{ "auto" if source.code == "und" else source.code }}",
        "target_lang": "{{ "Traditional Chinese" if target.script == "Hant" else target.code }}"
        {% if terms %}, "terms": [
          {% for term in terms %}
          {{ {"source": term.source, "target": term.rendering} | tojson }}{{ "," if not loop.last }}
          {% endfor %}
        ]{% endif %}
        {% for line, translation in context if translation %}
          {{ ', "tm_list": [' if loop.first }}
          {{ {"source": line, "target": translation} | tojson }}{{ "]" if loop.last else "," }}
        {% endfor %}
      }}
