"""The run: a CrewAI crew under the reflector. Only `engine` imports crewai."""
