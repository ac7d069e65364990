"""librdkafka's mock cluster, which speaks Kafka's protocol on loopback. It has only a C API."""

import ctypes
from contextlib import AbstractContextManager, closing

from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaError, TopicPartition, cimpl

TOPIC = "teban"
# Each broker leads one partition.
BROKERS = [1, 2, 3]
PRODUCE_REQUEST = 0

library = ctypes.CDLL(cimpl.__file__)
library.rd_kafka_new.restype = library.rd_kafka_mock_cluster_new.restype = ctypes.c_void_p
library.rd_kafka_mock_cluster_bootstraps.restype = ctypes.c_char_p


class MockKafka(AbstractContextManager):
    def __init__(self):
        self.owner = ctypes.c_void_p(library.rd_kafka_new(0, None, None, ctypes.c_size_t(0)))
        self.cluster = ctypes.c_void_p(library.rd_kafka_mock_cluster_new(self.owner, len(BROKERS)))
        self.brokers = library.rd_kafka_mock_cluster_bootstraps(self.cluster).decode()
        self.call("topic_create", TOPIC.encode(), len(BROKERS), 1)
        for partition, broker in enumerate(BROKERS):
            self.call("partition_set_leader", TOPIC.encode(), partition, broker)

    def call(self, name, *args):
        assert getattr(library, f"rd_kafka_mock_{name}")(self.cluster, *args) == 0

    def fail_next_writes(self, *errors):
        count = ctypes.c_size_t(len(errors))
        library.rd_kafka_mock_push_request_errors(self.cluster, PRODUCE_REQUEST, count, *errors)

    def read(self, brokers=BROKERS):
        """All the records that these brokers have."""
        settings = {"group.id": "test", "enable.auto.commit": False, "enable.partition.eof": True}
        settings |= {"bootstrap.servers": self.brokers, "fetch.wait.max.ms": 10, "log_level": 0}
        unread, records = {BROKERS.index(broker) for broker in brokers}, []
        with closing(Consumer(settings)) as consumer:
            consumer.assign([TopicPartition(TOPIC, index, OFFSET_BEGINNING) for index in unread])
            while unread:
                record = consumer.poll(60)
                assert record is not None, "Kafka did not answer"
                if error := record.error():
                    assert error.code() == KafkaError._PARTITION_EOF, error
                    unread.discard(record.partition())
                else:
                    records.append(record)
        return records

    def __exit__(self, *_):
        library.rd_kafka_mock_cluster_destroy(self.cluster)
        library.rd_kafka_destroy(self.owner)
