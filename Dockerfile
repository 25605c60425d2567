# Untested: it has not been built.
FROM python:3.12-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt '/source[workers]' && rm -r /source \
    && useradd --create-home tieout
USER tieout
WORKDIR /home/tieout
ENV TIEOUT_HOME=/home/tieout/state
EXPOSE 8000
ENTRYPOINT ["tieout"]
CMD ["serve", "--host", "0.0.0.0"]
