# docs/providers.md explains the fields. providers.yaml in the config folder adds to these.
anthropic:
  base_url: https://api.anthropic.com
  base_url_variable: ANTHROPIC_BASE_URL
  key_variables: [ANTHROPIC_API_KEY, ANTHROPIC_AUTH_TOKEN]
  model: claude-sonnet-5-6
  effort: low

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

ollama:
  base_url: http://localhost:11434
  takes_temperature: true
  concurrency: 1
  chunk_scale: 0.4
  stall_seconds: 300

llama.cpp:
  base_url: http://127.0.0.1:8080
  model: default # The server answers with the model that it was started with.
  takes_temperature: true
  concurrency: 2
  chunk_scale: 0.4
  stall_seconds: 300
